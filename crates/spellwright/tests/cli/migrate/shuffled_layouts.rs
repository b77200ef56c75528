//! Seeded spell files in every layout, judged by an XML parser that is not ours.

use std::fs;

use resvg::usvg::roxmltree;

use crate::support::Starter;

const FILE: &str = "modules/Odd One/odd_civ4spellinfos.XML";
const UNTOUCHED: &str = "XML/Units/CIV4UnitInfos.xml";
const LINE_ENDS: [&[&str]; 4] = [&["\n"], &["\r\n"], &["\r"], &["\n", "\r\n", "\r"]];

#[rustfmt::skip]
const TAGS: [(&str, &str); 24] = [
    ("Description", "Pluie d'été"), ("Help", "&#1234; &amp; more"), ("Sound", "AS3D_STEAM"),
    ("bAllowAI", "1"), ("bHasCasted", "2"), ("bResistable", "1"), ("bImmuneTeam", "1"), ("bPush", ""),
    ("iRange", "2"), ("iDamage", "+10"), ("iDamage", "20"), ("iCost", "--1"), ("iDelay", "1"),
    ("iImmobileTurns", "1"), ("AddPromotionType1", "PROMOTION_FLEET"), ("AddPromotionType3", "NO--SUCH-"),
    ("CreateUnitType", "UNIT_CINDER"), ("iCreateUnitNum", "1"), ("TechPrereq", "NONE"),
    ("PyResult", "act(pCaster"), ("PyRequirement", "<![CDATA[a < b]]>"),
    ("TargetType", "SELF"), ("bKill", "1"), ("Boons", "<Boon><Type>A</Type></Boon>"),
];

struct Scribbler {
    state: u64,
    line_ends: &'static [&'static str],
    comments: usize,
}

impl Scribbler {
    fn below(&mut self, limit: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.state >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn comment(&mut self) -> String {
        self.comments += 1;
        format!("<!-- note {}; -->", self.comments)
    }

    fn gap(&mut self) -> String {
        let piece = |it: &mut Self| match it.below(6) {
            0 | 1 => it.comment(),
            2 => it.pick(&[" ", "\t", "stray"]).to_owned(),
            _ => [it.pick(it.line_ends), it.pick(&["\t\t", "    "])].concat(),
        };
        (0..self.below(4)).map(|_| piece(self)).collect()
    }

    fn tag(&mut self, name: &str, value: &str) -> String {
        let inner = (self.below(10) == 0).then(|| self.comment());
        format!(
            "{}<{name}>{value}{}</{name}>",
            self.gap(),
            inner.unwrap_or_default()
        )
    }

    fn spell(&mut self) -> String {
        let id = format!("SPELL_N{}", self.below(100));
        let mut tags: Vec<_> = (0..self.below(12)).map(|_| self.pick(&TAGS)).collect();
        tags.insert(self.below(tags.len() + 1), ("Type", &id));
        let body: String = tags
            .iter()
            .map(|(name, value)| self.tag(name, value))
            .collect();
        let (name, body) = (
            self.pick(&["SpellInfo", "SpellInfo", "Spellinfo"]),
            body + &self.gap(),
        );
        self.tag(name, &body)
    }
}

#[test]
fn any_layout_migrates_once_and_keeps_its_comments() {
    for (state, line_ends) in (0..8).zip(LINE_ENDS.into_iter().cycle()) {
        let mut scribbler = Scribbler {
            state,
            line_ends,
            comments: 0,
        };
        let spells: String = (0..60).map(|_| scribbler.spell()).collect();
        let latin = Vec::from_iter(super::file_of(&spells).chars().map(|it| it as u8));
        let starter = Starter::new();
        starter.write(FILE, "");
        fs::write(starter.path(FILE), latin).unwrap();

        starter.run("migrate . --out out").exits(0);
        let bytes = fs::read(starter.path("out").join(FILE)).unwrap();
        let text = String::from_iter(bytes.into_iter().map(char::from));
        let document = roxmltree::Document::parse(&text).unwrap();
        let count = |name| {
            document
                .descendants()
                .filter(|it| it.has_tag_name(name))
                .count()
        };
        assert_eq!(
            (count("SpellInfo"), count("SpellEffects")),
            (60, 60),
            "seed {state}"
        );
        for number in 1..=scribbler.comments {
            let copies = text.matches(&format!("note {number};")).count();
            assert_eq!(copies, 1, "seed {state}, note {number}");
        }
        assert!(line_ends != ["\r"] || !text.contains('\n'), "seed {state}");
        assert_eq!(
            starter.read(&format!("out/{UNTOUCHED}")),
            starter.read(UNTOUCHED)
        );
        starter.run("diff . out --exit-code").exits(0);
        starter
            .run("migrate out")
            .exits(0)
            .prints("nothing to change");
    }
}
