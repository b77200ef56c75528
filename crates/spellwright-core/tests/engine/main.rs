//! Tests of the engine through its public interface.

mod examples {
    mod casting;
    mod definitions;
    mod extremes;
    mod hosts;
    mod scaling;
    mod script_previews;
    mod scripts;
    mod wording;
}
mod properties {
    mod condition_array;
    mod events;
    mod invariants;
    mod odds;
}

mod fixture;
mod generate;
mod hosts;
