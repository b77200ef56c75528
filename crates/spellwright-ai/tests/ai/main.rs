//! The AI on a small mod that is made in code.

mod advice;
mod fixture;
mod past_bugs;
mod plans;
mod terraforming;
