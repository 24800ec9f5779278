//! Tests of the real binary, as a user runs it. They form one program, to be linked once.

mod check;
mod conditions;
mod count;
mod draw;
mod estimate;
mod find;
mod forgery;
mod graph;
mod graphs;
mod job;
#[cfg(unix)]
mod limits;
mod list;
#[cfg(unix)]
mod manual;
mod optimise;
#[cfg(unix)]
mod outputs;
#[cfg(unix)]
mod play;
mod prove;
mod published;
mod puzzle;
mod rules;
mod sample;
mod shell_help;
mod statistics;
mod support;
