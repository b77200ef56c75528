//! The workbench's server, without a browser. `tests/browser` has the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{SCENARIO, Starter, effect, find};

const JSON: &str = "Content-Type: application/json";

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn of(starter: &Starter) -> Self {
        let mut process = Command::new(crate::support::PROGRAM)
            .args(["serve", ".", "--port", "0"])
            .current_dir(starter.path(""))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.as_mut().unwrap())
            .read_line(&mut greeting)
            .unwrap();
        let host = greeting.split('/').nth(2).unwrap().to_owned();
        Self { process, host }
    }

    /// The status and the body. The usual `Host` is added unless the headers have one.
    fn send(&self, request: &str, headers: &[&str], body: &str) -> (u16, String) {
        let mut head = format!(
            "{request} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n",
            body.len()
        );
        let usual = format!("Host: {}", self.host);
        let host = headers
            .iter()
            .all(|it| !it.starts_with("Host"))
            .then_some(usual.as_str());
        head.extend(
            headers
                .iter()
                .copied()
                .chain(host)
                .map(|it| format!("{it}\r\n")),
        );
        let mut stream = TcpStream::connect(&self.host).unwrap();
        // The server may refuse a body before all of it is sent.
        _ = stream.write_all(format!("{head}\r\n{body}").as_bytes());
        let mut response = Vec::new();
        _ = stream.read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (
            head.split(' ').nth(1).unwrap().parse().unwrap(),
            body.to_owned(),
        )
    }

    fn ask(&self, question: &Value) -> Value {
        let (status, body) = self.send("POST /ask", &[JSON], &question.to_string());
        assert_eq!(status, 200);
        serde_json::from_str(&body).unwrap()
    }

    fn unit_at(&self, at: [i32; 2]) -> Value {
        let map = self.ask(&json!({ "ask": "map", "setting": {} }));
        let units = map["units"].as_array().unwrap();
        units.iter().find(|it| it["at"] == json!(at)).unwrap()["id"].clone()
    }

    /// Waits through reloads until the overview shows errors, or shows none.
    fn wait_until(&self, is_broken: bool) {
        let mut revision = "0".to_owned();
        for _ in 0..8 {
            revision = self
                .send(&format!("GET /revision/after/{revision}"), &[], "")
                .1;
            if (self.ask(&json!({ "ask": "overview" }))["breakage"] != json!([])) == is_broken {
                return;
            }
        }
        panic!("the server did not notice the change");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn it_listens_on_loopback_and_refuses_other_hosts_and_origins() {
    let starter = Starter::new();
    let server = Server::of(&starter);
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    for (header, status) in [
        (format!("Host: localhost:{port}"), 200),
        (format!("Origin: http://127.0.0.1:{port}"), 200),
        (format!("Host: other.example:{port}"), 403),
        (format!("Host: localhost.other.example:{port}"), 403),
        ("Host: localhost".to_owned(), 403),
        ("Origin: http://other.example".to_owned(), 403),
        ("Origin: http://localhost:1".to_owned(), 403),
        ("Origin: null".to_owned(), 403),
    ] {
        assert_eq!(server.send("GET /", &[&header], "").0, status, "{header}");
        assert_eq!(
            server.send("POST /ask", &[&header, JSON], "{}").0,
            status,
            "{header}"
        );
    }
}

#[test]
fn a_question_must_be_small_and_json() {
    let starter = Starter::new();
    let server = Server::of(&starter);
    assert_eq!(
        server
            .send("POST /ask", &["Content-Type: text/plain"], "{}")
            .0,
        415
    );
    assert_eq!(
        server
            .send("POST /ask", &[JSON], &" ".repeat(128 * 1024 + 1))
            .0,
        413
    );
    for setting in [
        json!({ "moves": vec![json!({ "do": "end_turn" }); 501] }),
        json!({ "moves": [{ "do": "dance" }] }),
        json!({ "difficulty": "HANDICAP_NONE_SUCH" }),
    ] {
        assert!(server.ask(&json!({ "ask": "map", "setting": setting }))["error"].is_string());
    }
}

#[test]
fn no_request_names_a_file() {
    let (starter, other) = (Starter::new(), Starter::new());
    let server = Server::of(&starter);
    for path in [
        "/../Cargo.toml",
        "/scripts/../../src/main.rs",
        "/XML/Units/CIV4SpellInfos.xml",
        "/symbols/own/%22%3E",
    ] {
        assert_eq!(
            server.send(&format!("GET {path}"), &[], "").0,
            404,
            "{path}"
        );
    }
    let setting = json!({ "scenario": other.path(SCENARIO) });
    let refusal = server.ask(&json!({ "ask": "map", "setting": setting }));
    assert!(
        refusal["error"]
            .as_str()
            .unwrap()
            .contains("has no scenario")
    );
}

#[test]
fn the_preview_is_that_of_the_command_line() {
    let starter = Starter::new();
    let server = Server::of(&starter);
    let unit = server.unit_at([11, 7]);
    let served =
        server.ask(&json!({ "ask": "preview", "setting": {}, "unit": unit, "spell": "king_tide" }));
    let printed = starter
        .run("preview . GannetBay king_tide --unit 11,7 --format json")
        .json();
    for (field, value) in printed.as_object().unwrap() {
        assert_eq!(&served[field], value, "{field}");
    }
}

#[test]
fn a_broken_script_or_scenario_keeps_the_last_good_rules() {
    let starter = Starter::new();
    let server = Server::of(&starter);
    let spells = json!({ "ask": "spells", "setting": {}, "unit": server.unit_at([11, 7]) });
    let good = server.ask(&spells);
    for (file, text) in [
        ("python/entrypoints/CvSpellInterface.py", "def ("),
        (SCENARIO, "Version=11\nBeginGame"),
    ] {
        let whole = starter.read(file);
        starter.write(file, text);
        server.wait_until(true);
        assert_eq!(server.ask(&spells), good);
        starter.write(file, &whole);
        server.wait_until(false);
    }
}

#[test]
fn a_move_that_cannot_be_made_is_skipped_with_its_reason() {
    let starter = Starter::new();
    let server = Server::of(&starter);
    let cast =
        json!({ "do": "cast", "unit": server.unit_at([11, 7]), "spell": "king_tide", "seed": 1 });
    let moves =
        json!([cast, cast, { "do": "shift", "unit": 0, "to": [-1, 900] }, { "do": "end_turn" }]);
    let map = server.ask(&json!({ "ask": "map", "setting": { "moves": moves } }));
    let failed = map["log"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["failed"].is_string());
    assert_eq!(Vec::from_iter(failed), [false, true, true, false]);
}

#[test]
fn a_mod_without_a_scenario_gets_a_practice_field() {
    let starter = Starter::new();
    std::fs::remove_file(starter.path(SCENARIO)).unwrap();
    let map = Server::of(&starter).ask(&json!({ "ask": "map", "setting": {} }));
    assert_eq!(map["scenario"], "Practice field");
    let standings = &find(&map["players"], "name", "Player")["standings"];
    assert_eq!(
        ["0", "1", "2"].map(|it| &standings[it]),
        ["own", "enemy", "neutral"]
    );
}

#[test]
fn every_cast_on_the_demos_map_is_saved_as_a_test_that_passes() {
    let starter = Starter::new();
    std::fs::remove_dir_all(starter.path("tests")).unwrap();
    let server = Server::of(&starter);
    let first =
        json!({ "do": "cast", "unit": server.unit_at([11, 7]), "spell": "king_tide", "seed": 1 });
    let mut saved = 0;
    for setting in [
        json!({}),
        json!({ "moves": [first], "difficulty": "noble" }),
    ] {
        let casters = server.ask(&json!({ "ask": "casters", "setting": setting }));
        for unit in casters["casters"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["unit"])
        {
            let spells = server.ask(&json!({ "ask": "spells", "setting": setting, "unit": unit }));
            for spell in spells
                .as_array()
                .unwrap()
                .iter()
                .filter(|it| it["state"] != "hidden")
            {
                let question = json!({ "ask": "save_test", "setting": setting, "unit": unit, "spell": spell["id"], "name": "../a \"test\"" });
                let answer = server.ask(&question);
                assert!(
                    answer["file"]
                        .as_str()
                        .is_some_and(|it| it.starts_with("tests/saved-a-test")),
                    "{question}: {answer}"
                );
                saved += 1;
            }
        }
    }
    assert!(saved > 40, "{saved}");
    starter
        .run("test .")
        .exits(0)
        .prints(&format!("{saved} passed, 0 failed"));
}

#[test]
fn a_saved_test_fails_once_the_spell_does_something_else() {
    let starter = Starter::new();
    let gives = |promotion: &str| {
        effect(
            "UNIT",
            &format!("<bCasterOnly>1</bCasterOnly><AddPromotion>{promotion}</AddPromotion>"),
        )
    };
    starter.add_spell(&gives("PROMOTION_MIST_CLOAKED"));
    let server = Server::of(&starter);
    server.ask(&json!({ "ask": "save_test", "setting": {}, "unit": server.unit_at([11, 7]), "spell": "x", "name": "x" }));
    starter.run("test . tests/saved-x.toml").exits(0);
    starter.add_spell(&gives("PROMOTION_KILNCRAFT1"));
    starter
        .run("test . tests/saved-x.toml")
        .exits(1)
        .prints("promotions");
}

#[cfg(unix)]
#[test]
fn a_test_is_not_saved_through_a_link_out_of_the_mod() {
    let (starter, outside) = (Starter::new(), tempfile::TempDir::new().unwrap());
    std::fs::remove_dir_all(starter.path("tests")).unwrap();
    std::os::unix::fs::symlink(outside.path(), starter.path("tests")).unwrap();
    let server = Server::of(&starter);
    let answer = server.ask(
        &json!({ "ask": "save_test", "setting": {}, "unit": 0, "spell": "king_tide", "name": "x" }),
    );
    assert!(
        answer["error"]
            .as_str()
            .unwrap()
            .contains("leads out of the mod")
    );
    assert_eq!(outside.path().read_dir().unwrap().count(), 0);
}
