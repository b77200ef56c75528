//! Writing a form, reading it back in every shape, and the report.

use serde_json::json;

use super::fixture::{Desk, HEADER};
use crate::support::run_in;

const NAMES: &str = "data/strings/FreeColMessages.properties";

#[test]
fn the_blank_form_asks_for_every_row_in_english() {
    let desk = Desk::new();
    desk.write(NAMES, "ship.name=Not a slot");
    desk.survey("form --out a.csv").exits(0);
    let form = desk.read("a.csv");
    assert!(
        form.starts_with(&format!("sep=,\r\n{HEADER}\r\n")),
        "{form}"
    );
    for row in [
        "Centre,Salt flat,Grain",
        "Worked,Lagoon,Fish",
        "Unit,Dutch,Ship",
    ] {
        assert!(form.contains(&format!("\r\n{row},,,,,,")), "{form}");
    }
    assert!(desk.survey("form").exits(0).out.lines().eq(form.lines()));
    let run = desk.survey("read a.csv").exits(0).prints("50 gaps");
    run.complains("this form has no answers");
}

#[test]
fn a_form_is_replaced_only_by_force() {
    let desk = Desk::new();
    desk.write("a.csv", "my answers");
    desk.survey("form --out a.csv")
        .exits(2)
        .complains("--force");
    assert_eq!(desk.read("a.csv"), "my answers");
    desk.survey("form --out a.csv --force").exits(0);
    assert!(desk.read("a.csv").contains(HEADER));
}

#[test]
fn awkward_names_stay_text_and_are_read_back() {
    let desk = Desk::new();
    let names =
        "model.tile.meadow.name==Café()\nmodel.goods.ore.name=Pelts\nmodel.goods.furs.name=Pelts";
    desk.write(NAMES, names);
    desk.survey("form --out a.csv").exits(0);
    let (form, row) = (desk.read("a.csv"), "Worked,'=Café(),model.goods.ore,");
    assert!(form.starts_with("\u{feff}Kind,"), "{form}");
    desk.write("a.csv", form.replace(row, &format!("{row}5")));
    desk.survey("read a.csv --out out").exits(0);
    assert_eq!(desk.changes(), ["veryEasy worked meadow ore = 5"]);
    desk.fill("a.csv", "Worked,meadow,Pelts,5");
    desk.survey("read a.csv")
        .exits(2)
        .complains("more than one goods type");
}

#[test]
fn a_form_means_the_same_however_it_was_saved() {
    let plain = format!("{HEADER}\nCentre,Pré,Grain,,2,,,,\nUnit,Dutch,Ship,Galleon,Galleon,,,,\n");
    let tabs = format!("\u{feff}{}", plain.replace(',', "\t"));
    let texts = [
        plain.clone(),
        plain.replace('\n', "\r"),
        plain.to_uppercase().replace(',', " , "),
        plain
            .replace(",2,", ",\"2,0\",")
            .replace('\n', "\r\n\r\n,,,\r\n"),
        format!(
            "\u{feff}sep=;\n{}",
            plain.replace(',', ";").replace('2', "2,0")
        ),
        format!("sep=,;;;\nMy survey, part 1\n{}", plain.replace(',', ";")),
        format!(
            "Centre,Pré,Food,?,2.0\n{HEADER}\n# Ships\n{HEADER}\nUnit,Trade,ship,Galleon,Galleon"
        ),
        "Easy,Who,item,model.difficulty.veryEasy,subject,kind\n\
         2,me,model.goods.grain,,model.tile.meadow,center\n\
         model.unit.galleon model.role.default,,ship,Galleon (Default),model.nationType.trade,unit"
            .to_owned(),
        "Kind;Terrain;Goods;Level;Value\nCentre;Meadow;Grain;Explorer;2\n\
         Unit;Dutch;Ship;Very Easy;Galleon\nUnit;Dutch;Ship;easy;Galleon"
            .to_owned(),
    ];
    let windows_1252 = plain.chars().map(|it| it as u8).collect();
    let utf_16 = tabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let desk = Desk::new();
    desk.write(NAMES, "model.tile.meadow.name=Pré");
    let forms = texts.map(String::into_bytes).into_iter();
    for form in forms.chain([windows_1252, utf_16]) {
        desk.write("a.csv", &form);
        desk.survey("read a.csv --out out --force").exits(0);
        let expected = [
            "easy center meadow grain = 2",
            "easy unit trade ship = galleon default",
            "veryEasy unit trade ship = galleon default",
        ];
        assert_eq!(
            desk.changes(),
            expected,
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn what_cannot_be_understood_is_a_located_error_and_nothing_is_written() {
    let desk = Desk::new();
    for (row, column, complaint) in [
        ("Center,Medow,Grain,2", 8, "did you mean `Meadow`?"),
        ("Centre,,Grain,2", 8, "names no terrain"),
        ("Middle,Meadow,Grain,2", 1, "no kind of row"),
        ("Centre;Meadow;Grain;2", 1, "no kind of row"),
        ("Centre,Meadow,Grain,,2.5", 22, "`2.5` is not an amount"),
        ("Centre,Meadow,Grain,+2", 21, "`base+2`"),
        ("Centre,Meadow,Grain,2,0,,,,,", 21, "more cells than"),
        (
            "Centre,Meadow,Grain,2,,,,,\"so\nWorked,Meadow,Ore,2",
            27,
            "not closed",
        ),
        ("Centre,Every terrain,Fish,2", 8, "no such row"),
        ("Unit,Dutch,Ship,Galeon", 17, "did you mean `Galleon`?"),
        ("Unit,Dutch,Ship,Galleon (Pirate)", 17, "no role `Pirate`"),
        ("Centre,\x1b[2J,Grain,2", 8, "␛[2J"),
    ] {
        desk.fill("a.csv", row);
        let run = desk.survey("read a.csv --out out").exits(2);
        run.complains(&format!("a.csv:2:{column}"))
            .complains(complaint);
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn no_column_is_dropped_without_a_word() {
    let desk = Desk::new();
    for (form, status, complaint) in [
        ("Kind,Tile,Goods,Easy,Vicroy", 2, "did you mean `Viceroy`?"),
        ("Kind,Tile,Easy,Hard", 2, "lack a column `Goods or slot`"),
        (
            "Kind,Tile,Nation,Goods,Easy",
            2,
            "repeats an earlier column",
        ),
        (
            "Kind,Tile,Goods,Easy,Level 5\nWorked,Meadow,Ore,1,2",
            0,
            "not read",
        ),
        ("", 2, "no row of headings"),
        (
            "PK\x03\x04\x14\0\0\0",
            2,
            "save it from the spreadsheet as CSV",
        ),
    ] {
        desk.write("a.csv", form);
        desk.survey("read a.csv").exits(status).complains(complaint);
    }
}

#[test]
fn a_conflict_is_shown_with_each_side_and_left_out_of_the_mod() {
    let desk = Desk::new();
    desk.fill("a.csv", "Centre,Meadow,Grain,5,4,3");
    desk.fill("b.csv", "\nCentre,Meadow,Grain,6,4");
    desk.fill("c.csv", "Centre,Meadow,Grain,5");
    desk.survey("read a.csv b.csv c.csv --out out")
        .exits(1)
        .prints("3 values observed: 1 as in the rules, 1 different, 1 in conflict. 47 gaps.")
        .prints("Several forms agree on 1; one form alone gives 1.")
        .prints("b.csv:3")
        .prints("It leaves out 1 value");
    assert_eq!(desk.changes(), ["easy center meadow grain = 4"]);

    let report = desk
        .survey("read a.csv b.csv --format json")
        .exits(1)
        .json();
    let sides = json!([
        { "value": { "amount": 5 }, "file": "a.csv", "line": 2, "column": 21 },
        { "value": { "amount": 6 }, "file": "b.csv", "line": 3, "column": 21 },
    ]);
    assert_eq!(report["conflicts"][0]["observations"], sides);
    assert_eq!(report["differences"][0]["agreed"], true);
    assert_eq!(report["matches"][0]["level"], "model.difficulty.medium");
}

#[test]
fn a_form_can_contradict_but_not_confirm_itself() {
    let desk = Desk::new();
    desk.fill("a.csv", "Centre,All,Food,5,4\nCentre,Meadow,Grain,6,4");
    let run = desk.survey("read a.csv ./a.csv").exits(1);
    run.prints("1 in conflict")
        .prints("Several forms agree on 0");
}

#[test]
fn the_csv_of_resolve_is_a_form_that_matches_the_rules() {
    let desk = Desk::new();
    let arguments = ["freecol", "resolve", ".", "--format", "csv"];
    desk.write("a.csv", run_in(&desk.rule_set, &arguments).exits(0).out);
    desk.survey("read a.csv --out out")
        .exits(0)
        .prints("50 as in the rules");
    assert_eq!(desk.changes(), [""; 0]);
}
