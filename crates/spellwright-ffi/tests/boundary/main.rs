//! The C interface, driven from Rust over the demo's scenario.
#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "every pointer here is to a local"
)]

mod host;

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::mem::offset_of;
use std::ptr::{null, null_mut};

use spellwright_ai::{Advisor, Weights};
use spellwright_core::*;
use spellwright_ffi::*;

use host::{Host, demo_folder};

fn load(version: c_int, folder: &str) -> Result<Box<SwRules>, (c_int, String)> {
    let (folder, mut rules) = (CString::new(folder).unwrap(), null_mut());
    call(|error| unsafe {
        sw_rules_load(version, folder.as_ptr(), null(), &raw mut rules, error)
    })?;
    Ok(unsafe { Box::from_raw(rules) })
}

fn call(function: impl FnOnce(*mut *mut SwError) -> c_int) -> Result<(), (c_int, String)> {
    let mut error = null_mut();
    let status = function(&raw mut error);
    assert_eq!(status == SW_OK, error.is_null());
    if status == SW_OK {
        return Ok(());
    }
    let error = unsafe { Box::from_raw(error) };
    let message = unsafe { CStr::from_ptr(sw_error_message(Some(&error))) };
    Err((status, message.to_str().unwrap().to_owned()))
}

fn context<T>(list: &mut Vec<T>) -> *mut c_void {
    std::ptr::from_mut(list).cast()
}

unsafe extern "C" fn collect<T: Copy>(list: *mut c_void, item: *const T) {
    unsafe { (*list.cast::<Vec<T>>()).push(*item) }
}

unsafe extern "C" fn collect_text(list: *mut c_void, text: *const c_char) {
    unsafe { (*list.cast::<Vec<String>>()).push(CStr::from_ptr(text).to_str().unwrap().to_owned()) }
}

fn reasons(
    rules: &SwRules,
    world: &SwWorld,
    unit: c_int,
    spell: c_int,
) -> Result<Vec<String>, (c_int, String)> {
    let (mut state, mut reasons) = (SW_NONE, Vec::new());
    call(|error| unsafe {
        sw_castability(
            Some(rules),
            world,
            unit,
            spell,
            &raw mut state,
            Some(collect_text),
            context(&mut reasons),
            error,
        )
    })?;
    assert_eq!(state == SW_CASTABLE, reasons.is_empty());
    Ok(reasons)
}

#[test]
fn every_unit_and_spell_of_the_demo_gets_the_engines_own_answers() {
    let (rules, host) = (load(SW_VERSION, demo_folder()).unwrap(), Host::new());
    let (engine, table) = (host.game_mod.engine(), host.table());
    let mut casts = 0;
    for (unit, (spell, _)) in host
        .world
        .units()
        .flat_map(|unit| engine.rules().spells().map(move |it| (unit.id, it)))
    {
        let (number, index) = (unit.0 as c_int, spell.index() as c_int);
        assert_eq!(
            reasons(&rules, &table, number, index).unwrap(),
            engine.verdict(&host.world, unit, spell).reasons
        );

        let mut outcomes: Vec<SwOutcome> = Vec::new();
        let size = size_of::<SwPreviewVisitor>() as c_uint;
        let visitor = SwPreviewVisitor {
            size,
            context: context(&mut outcomes),
            summary: None,
            area: None,
            outcome: Some(collect),
            change: None,
        };
        call(|error| unsafe {
            sw_preview(
                Some(&rules),
                &raw const table,
                number,
                index,
                &raw const visitor,
                error,
            )
        })
        .unwrap();
        let expected = engine.preview(&host.world, unit, spell).outcomes;
        assert!(
            outcomes
                .iter()
                .map(|it| it.chance)
                .eq(expected.iter().map(Outcome::chance))
        );

        host.dice.replace(GameRandom::new(7));
        let mut changes: Vec<SwChange> = Vec::new();
        let cast = call(|error| unsafe {
            sw_cast(
                Some(&rules),
                &raw const table,
                number,
                index,
                Some(collect),
                context(&mut changes),
                error,
            )
        });
        match engine.cast(&host.world, unit, spell, &mut GameRandom::new(7)) {
            Ok(expected) => {
                assert!(
                    changes
                        .iter()
                        .map(|it| it.subject)
                        .eq(expected.iter().map(|it| it.subject().into()))
                );
                assert!(changes.iter().all(|it| it.kind != SW_CHANGE_OTHER));
                casts += 1;
            }
            Err(refusal) => assert_eq!(cast, Err((SW_NOT_CASTABLE, refusal.to_string()))),
        }
    }
    assert!(casts > 30, "{casts}");
}

#[test]
fn advice_is_the_same_on_several_threads_at_once() {
    let rules = load(SW_VERSION, demo_folder()).unwrap();
    let advise = |player: u8| {
        let (host, mut advice) = (Host::new(), Vec::<SwAdvice>::new());
        let table = host.table();
        call(|error| unsafe {
            sw_advise_player(
                Some(&rules),
                &raw const table,
                player.into(),
                1,
                Some(collect),
                context(&mut advice),
                error,
            )
        })
        .unwrap();
        let expected = Advisor::new(host.game_mod.engine(), &Weights::default())
            .for_player(&host.world, PlayerId(player));
        assert!(!expected.is_empty());
        assert_eq!(
            Vec::from_iter(advice.iter().map(|it| (Pos::new(it.x, it.y), it.value))),
            Vec::from_iter(expected.iter().map(|it| (it.at, it.value)))
        );
    };
    std::thread::scope(|threads| {
        (0..2).for_each(|player| drop(threads.spawn(move || advise(player))))
    });
}

#[test]
fn loading_checks_the_version_and_the_folder() {
    assert_eq!(
        load(SW_VERSION + 1, demo_folder()).err().unwrap().0,
        SW_BAD_VERSION
    );
    let (status, message) = load(SW_VERSION, "no such folder").err().unwrap();
    assert!(
        status == SW_CANNOT_LOAD && message.contains("no such folder"),
        "{message}"
    );
    assert_eq!(
        unsafe { sw_rules_load(SW_VERSION, null(), null(), null_mut(), null_mut()) },
        SW_BAD_ARGUMENT
    );
}

#[test]
fn a_wrong_argument_or_world_is_an_error_that_names_it() {
    unsafe extern "C" fn unknown_type(_: *mut c_void, _: c_int, unit: *mut SwUnit) -> c_int {
        unsafe { (*unit).unit_type = 9000 };
        1
    }
    unsafe extern "C" fn null_list(_: *mut c_void, _: c_int, unit: *mut SwUnit) -> c_int {
        unsafe {
            (*unit).promotions = SwList {
                items: null(),
                count: 3,
            }
        };
        1
    }
    let (rules, host) = (load(SW_VERSION, demo_folder()).unwrap(), Host::new());
    let good = host.table();
    for (world, unit, spell, status, words) in [
        (good, -5, 0, SW_BAD_ARGUMENT, "no unit -5"),
        (good, 0, 9000, SW_BAD_ARGUMENT, "no spell 9000"),
        (SwWorld { size: 0, ..good }, 0, 0, SW_BAD_ARGUMENT, "`size`"),
        (
            SwWorld { width: 0, ..good },
            0,
            0,
            SW_BAD_WORLD,
            "side of the map",
        ),
        (
            SwWorld { tile: None, ..good },
            0,
            0,
            SW_BAD_WORLD,
            "no `tile`",
        ),
        (
            SwWorld {
                unit: Some(unknown_type),
                ..good
            },
            0,
            0,
            SW_BAD_WORLD,
            "unit 9000",
        ),
        (
            SwWorld {
                unit: Some(null_list),
                ..good
            },
            0,
            0,
            SW_BAD_WORLD,
            "a list of 3",
        ),
    ] {
        let error = reasons(&rules, &world, unit, spell).unwrap_err();
        assert!(
            error.0 == status && error.1.contains(words),
            "{words}: {error:?}"
        );
    }
}

#[test]
fn a_shorter_table_lacks_only_the_later_callbacks() {
    let (rules, host) = (load(SW_VERSION, demo_folder()).unwrap(), Host::new());
    let older = SwWorld {
        size: offset_of!(SwWorld, random) as c_uint,
        ..host.table()
    };
    assert_eq!(
        reasons(&rules, &older, 0, 0),
        reasons(&rules, &host.table(), 0, 0)
    );
    let mut changes: Vec<SwChange> = Vec::new();
    let turn = call(|error| unsafe {
        sw_end_turn(
            Some(&rules),
            &raw const older,
            Some(collect),
            context(&mut changes),
            error,
        )
    });
    assert_eq!(
        turn,
        Err((
            SW_BAD_WORLD,
            "the world has no `random` callback".to_owned()
        ))
    );
}
