//! The lints. To add one, write its file and name it here.

mod absent_player;
mod automation_beyond_tiles;
mod bad_define;
mod bad_flag;
mod bad_number;
pub mod bad_suppression;
mod bad_value;
mod cascading_steps;
mod conflicting_lists;
mod contradictory_filters;
mod cycle_without_final;
mod damage_limit_zero;
mod dead_effect;
mod dead_unit;
mod duplicate_effect;
mod duplicate_tag;
mod duplicate_type;
mod effect_without_area;
mod harms_own_player;
mod help_changes_game;
mod idle_tag;
mod lifted_script_changed;
mod malformed_scenario;
mod malformed_xml;
mod missing_effect_id;
mod missing_function;
mod missing_tag;
mod missing_text;
mod missing_type;
mod misspelt_key;
mod modules_not_loaded;
mod never_castable;
mod opaque_to_ai;
mod path_outside_mod;
mod python_syntax;
mod read_before_assignment;
mod replaced_by_module;
mod required_side_effect;
mod slot_without_first;
mod tag_out_of_order;
mod too_many_effects;
mod uncalled_function;
mod undefined_effect;
mod undefined_id;
mod undefined_name;
mod undefined_python_id;
mod undefined_sound;
mod unexpected_element;
mod unexpected_text;
mod unknown_attribute;
mod unknown_tag;
mod unread_plots;
mod unreadable_file;
mod unsynchronised_random;
mod wrong_arguments;
mod wrong_entity;

/// In the order of the manual: syntax, names, the language's own rules, meaning, Python, other files.
pub const ALL: &[super::Lint] = &[
    malformed_xml::LINT,
    unexpected_element::LINT,
    unexpected_text::LINT,
    missing_type::LINT,
    unknown_tag::LINT,
    unknown_attribute::LINT,
    undefined_id::LINT,
    bad_value::LINT,
    bad_flag::LINT,
    bad_number::LINT,
    bad_define::LINT,
    duplicate_tag::LINT,
    duplicate_type::LINT,
    replaced_by_module::LINT,
    missing_text::LINT,
    undefined_effect::LINT,
    undefined_sound::LINT,
    tag_out_of_order::LINT,
    missing_tag::LINT,
    wrong_entity::LINT,
    conflicting_lists::LINT,
    effect_without_area::LINT,
    automation_beyond_tiles::LINT,
    too_many_effects::LINT,
    duplicate_effect::LINT,
    missing_effect_id::LINT,
    never_castable::LINT,
    contradictory_filters::LINT,
    dead_effect::LINT,
    cascading_steps::LINT,
    cycle_without_final::LINT,
    harms_own_player::LINT,
    required_side_effect::LINT,
    damage_limit_zero::LINT,
    slot_without_first::LINT,
    idle_tag::LINT,
    opaque_to_ai::LINT,
    python_syntax::LINT,
    missing_function::LINT,
    wrong_arguments::LINT,
    uncalled_function::LINT,
    undefined_name::LINT,
    read_before_assignment::LINT,
    undefined_python_id::LINT,
    unsynchronised_random::LINT,
    help_changes_game::LINT,
    lifted_script_changed::LINT,
    malformed_scenario::LINT,
    absent_player::LINT,
    dead_unit::LINT,
    unread_plots::LINT,
    misspelt_key::LINT,
    modules_not_loaded::LINT,
    path_outside_mod::LINT,
    unreadable_file::LINT,
    bad_suppression::LINT,
];
