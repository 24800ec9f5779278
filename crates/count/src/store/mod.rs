//! How states are held between windows, and the account of the memory that they take.

mod allocator;
pub(crate) mod bits;
pub(crate) mod block;
pub(crate) mod budget;
pub(crate) mod layer;
pub(crate) mod list;
pub(crate) mod stream;
pub(crate) mod tight;
pub(crate) mod write;
