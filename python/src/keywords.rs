//! Keyword arguments, taken out one by one.

use std::fmt::Display;
use std::str::FromStr;

use leaper::Error;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::failure::raised;

/// Those that have not been taken yet. A value of `None` is the same as no keyword.
pub(crate) struct Keywords<'py> {
    pub(crate) py: Python<'py>,
    left: Vec<(String, Bound<'py, PyAny>)>,
}

impl<'py> FromPyObject<'_, 'py> for Keywords<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let pairs =
            given.cast::<PyDict>()?.iter().map(|(name, value)| Ok((name.extract()?, value)));
        Ok(Self { py: given.py(), left: pairs.collect::<PyResult<_>>()? })
    }
}

pub(crate) fn bad(name: &str, why: impl Display) -> PyErr {
    PyValueError::new_err(format!("`{name}`: {why}"))
}

impl<'py> Keywords<'py> {
    fn any(&mut self, name: &str) -> Option<Bound<'py, PyAny>> {
        let place = self.left.iter().position(|keyword| keyword.0 == name)?;
        Some(self.left.swap_remove(place).1).filter(|value| !value.is_none())
    }

    pub(crate) fn take<T: FromPyObjectOwned<'py>>(&mut self, name: &str) -> PyResult<Option<T>> {
        let value = self.any(name).map(|value| value.extract().map_err(Into::into));
        value.transpose().map_err(|error: PyErr| bad(name, error.value(self.py)))
    }

    pub(crate) fn flag(&mut self, name: &str) -> PyResult<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    /// The value as the command would be given it: the items of a list have commas between them.
    pub(crate) fn text(&mut self, name: &str) -> PyResult<Option<String>> {
        let Some(value) = self.any(name) else { return Ok(None) };
        let word = |item: Bound<'py, PyAny>| item.str()?.extract::<String>();
        Ok(Some(match value.try_iter() {
            Ok(items) if !value.is_instance_of::<PyString>() => {
                items.map(|item| word(item?)).collect::<PyResult<Vec<_>>>()?.join(",")
            }
            _ => word(value)?,
        }))
    }

    pub(crate) fn read<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> PyResult<Option<T>> {
        let value = self.text(name)?.map(|text| read(&text)).transpose();
        value.map_err(|error| raised(error.within(format_args!("`{name}`"))))
    }

    pub(crate) fn parse<T: FromStr<Err = Error>>(&mut self, name: &str) -> PyResult<Option<T>> {
        self.read(name, str::parse)
    }

    /// Words with commas or blanks between them, or a list of words.
    pub(crate) fn list(&mut self, name: &str) -> PyResult<Vec<String>> {
        let text = self.text(name)?.unwrap_or_default();
        Ok(text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    /// To ignore a keyword would be to answer another question.
    pub(crate) fn finish(self) -> PyResult<()> {
        self.left.first().map_or(Ok(()), |(name, _)| {
            Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))
        })
    }
}
