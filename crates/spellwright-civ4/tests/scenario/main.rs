//! Reading and writing scenarios.

mod bad_input;
mod corpus;
mod fixture;
mod reading;
mod writing;
