//! What the game's setters mean, as the parts of effects.

mod globals;
mod new_units;

use spellwright_core::Family;
use spellwright_core::language::EntityKind::{self, City, Player, Tile, Unit};

use super::Outcome;
use super::machine::{ActionKind, Machine, Style};
use super::property::{Aspect, PRESENCE, Property, Setting, is_tag, setting};
use super::value::{Entity, Facet, Place, Speed, Val};

/// The setters of numbers, each with the stem of its tags. One that begins with `change` adds.
const NUMBERS: &[(EntityKind, &str, &str)] = &[
    (Unit, "Damage", "Damage"),
    (Unit, "Level", "Level"),
    (Unit, "Experience", "Experience"),
    (Unit, "Duration", "Duration"),
    (Unit, "ImmobileTimer", "ImmobileTimer"),
    (Unit, "BaseCombatStr", "Strength"),
    (Unit, "BaseCombatStrDefense", "Defence"),
    (Unit, "FortifyTurns", "FortifyTurns"),
    (Unit, "FreePromotionPick", "FreePromotionPicks"),
    (City, "Population", "Population"),
    (City, "HurryAngerTimer", "AngerTurns"),
    (City, "HappinessTimer", "HappinessTurns"),
    (City, "OccupationTimer", "DisorderTurns"),
    (City, "Food", "Food"),
    (City, "Production", "Production"),
    (Player, "Gold", "Gold"),
    (Player, "GoldenAgeTurns", "GoldenAgeTurns"),
    (Player, "GreatPeopleCreated", "GreatPeople"),
    (Player, "GreatPeopleThresholdModifier", "GreatPeopleCost"),
    (Player, "CivCounter", "CivCounter"),
];

/// Those whose tags are scaled by the game's speed.
const SCALED: [(&str, &str); 4] = [
    ("changeDisableProduction", "iChangeDisableProduction"),
    ("changeDisableResearch", "iChangeDisableResearch"),
    ("changeDisableSpellcasting", "iChangeDisableSpellcasting"),
    ("changeSanctuaryTimer", "iChangeSanctuary"),
];

/// The setters of flags: their tag, and the stem of the filter.
const FLAGS: [(&str, &str, &str); 5] = [
    ("setHasCasted", "bSetHasCasted", "Cast"),
    ("setMadeAttack", "bSetAttacked", "Attacked"),
    ("setIgnoreHide", "bSetIgnoreHide", "IgnoreHide"),
    ("setPythonActive", "bSetPythonActive", "PythonActive"),
    ("setSettlement", "bSetSettlement", "Settlement"),
];

/// The setters of one id: their tag, and the stem of the filter.
const CHOICES: [(&str, &str, &str, Family); 7] = [
    ("setPlotType", "ConvertPlot", "PlotType", Family::Plot),
    (
        "setTerrainType",
        "ConvertTerrain",
        "Terrain",
        Family::Terrain,
    ),
    (
        "setFeatureType",
        "ConvertFeature",
        "Feature",
        Family::Feature,
    ),
    (
        "setImprovementType",
        "ConvertImprovement",
        "Improvement",
        Family::Improvement,
    ),
    ("setBonusType", "ConvertBonus", "Bonus", Family::Bonus),
    ("setRouteType", "ConvertRoute", "Route", Family::Route),
    (
        "setReligion",
        "SetUnitReligion",
        "UnitReligion",
        Family::Religion,
    ),
];

/// The setters that add an id or remove it: the tags for both, and the stem of the filter.
const MEMBERS: [(&str, [&str; 2], &str, Family); 3] = [
    (
        "setHasPromotion",
        ["RemovePromotion", "AddPromotion"],
        "Promotion",
        Family::Promotion,
    ),
    (
        "setNumRealBuilding",
        ["RemoveBuildingType", "CreateBuildingType"],
        "Building",
        Family::Building,
    ),
    (
        "setHasReligion",
        ["RemoveReligion", "SpreadReligion"],
        "Religion",
        Family::Religion,
    ),
];

/// A deed before it is recorded.
type Deed = (Style, Vec<Setting>, Aspect);

impl<'a> Machine<'a> {
    pub fn setter(
        &mut self,
        entity: Entity,
        kind: EntityKind,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Outcome<Option<Val<'a>>> {
        match (kind, name, arguments) {
            (Player, "initUnit", [unit_type, x, y, rest @ ..]) => {
                return self.create(entity, unit_type, [x, y], rest.first());
            }
            (Unit, "convert", &[Val::Thing(old)]) => {
                return Ok(self.take_over(entity, old).then_some(Val::None));
            }
            _ => {}
        }
        // A flag may be set to a test.
        let arguments: Vec<Val> = arguments
            .iter()
            .map(|it| self.as_number(it.clone()))
            .collect();
        let mut is_known = true;
        self.for_cases(&arguments, &mut |it, arguments| {
            match it.deed(entity, kind, name, arguments) {
                Some(_) if entity.kind != kind => {
                    return it.stop("a change to the owner of each unit, tile or city");
                }
                Some(deed) => it.act(entity, deed)?,
                None => is_known = false,
            }
            Ok(Val::None)
        })?;
        if !is_known
            && NUMBERS.iter().any(|it| {
                it.0 == kind
                    && [format!("set{}", it.1), format!("change{}", it.1)]
                        .contains(&name.to_owned())
            })
        {
            return self.refuse(
                &Vec::from_iter(&arguments),
                "an amount that is computed from the world",
            );
        }
        Ok(is_known.then_some(Val::None))
    }

    fn act(&mut self, entity: Entity, (style, tags, aspect): Deed) -> Outcome {
        if self.task.is_requirement {
            return self.stop("a requirement that changes the game");
        }
        self.record(
            entity,
            ActionKind::Deed {
                changes: vec![aspect],
                style,
            },
            tags,
        );
        Ok(())
    }

    fn deed(
        &mut self,
        entity: Entity,
        kind: EntityKind,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Option<Deed> {
        let (first, on) = (arguments.first(), |tag: &str| setting(tag, 1));
        let number = NUMBERS.iter().find(|it| {
            it.0 == kind
                && [name.strip_prefix("set"), name.strip_prefix("change")].contains(&Some(it.1))
        });
        if let Some(&(.., stem)) = number {
            let is_capped = stem == "Experience" && arguments.get(1)?.int() != Some(-1);
            return self.adjust(
                entity,
                stem,
                name.starts_with("change"),
                first.filter(|_| !is_capped)?,
            );
        } else if let (Some((_, tag)), Some(Val::Speed(Speed::Scaled(turns)))) =
            (SCALED.iter().find(|it| it.0 == name), first)
        {
            return Some((Style::Adds, vec![setting(*tag, turns)], (tag, None)));
        } else if let Some(&(_, tag, stem)) = FLAGS.iter().find(|it| it.0 == name) {
            return Some((
                Style::Sets,
                vec![setting(tag, i64::from(first?.int()? != 0))],
                (stem, None),
            ));
        } else if let Some(&(_, tag, stem, family)) = CHOICES.iter().find(|it| it.0 == name) {
            let id = first?.int()?;
            let may_be_none = matches!(
                family,
                Family::Feature | Family::Improvement | Family::Bonus | Family::Route
            );
            let mut tags = vec![setting(
                tag,
                if id == -1 && may_be_none {
                    "NONE"
                } else {
                    self.key(family, first?)?
                },
            )];
            tags.extend((family == Family::Improvement).then(|| on("bForceImprovement")));
            return Some((Style::Sets, tags, (stem, Some(id))));
        } else if let Some(&(_, tags, stem, family)) = MEMBERS.iter().find(|it| it.0 == name) {
            let is_added = arguments.get(1)?.int()? > 0;
            let mut tags = vec![setting(
                tags[usize::from(is_added)],
                self.key(family, first?)?,
            )];
            tags.extend((is_added && family == Family::Building).then(|| on("bIgnoreLimits")));
            return Some((Style::Sets, tags, (stem, first?.int())));
        }
        Some(match (kind, name, arguments) {
            (Unit, "kill", _) => (Style::Final, vec![on("bKill")], (PRESENCE, None)),
            (Unit, "finishMoves", _) => {
                (Style::Sets, vec![on("bFinishMoves")], ("MovesSpent", None))
            }
            (Unit, "setUnitAIType", [role]) => (
                Style::Sets,
                vec![setting("SetUnitAI", self.key_of("UnitAI", role.int()?)?)],
                ("Role", None),
            ),
            (Unit, "doDamage", [amount, limit, Val::Thing(Entity::CASTER), damage_type, war]) => {
                self.damage(
                    [amount, limit, damage_type],
                    (war.int()? != 0).then_some("bDamageCausesWar"),
                )?
            }
            (Unit, "doDamageNoCaster", [amount, limit, damage_type, ..]) => {
                self.damage([amount, limit, damage_type], Some("bDamageWithoutCaster"))?
            }
            (Unit, "doEscape", _) => (
                Style::Alone,
                vec![setting("MoveTo", "MOVE_CAPITAL")],
                (PRESENCE, None),
            ),
            (Unit, "setXY", [x, y, ..]) => {
                let goal = match self.place_at(x, y)? {
                    Place::Tile(Entity::HERE) => "MOVE_CASTER",
                    Place::Capital(owner) if owner == self.owner_of(entity) => "MOVE_CAPITAL",
                    Place::PortalExit(tile) if tile == self.tile_of(entity) => "MOVE_PORTAL_EXIT",
                    _ => return None,
                };
                (
                    Style::Alone,
                    vec![setting("MoveTo", goal)],
                    (PRESENCE, None),
                )
            }
            (Tile, "setTempTerrainType", [terrain, turns]) => {
                let mut tags = vec![setting(
                    "ConvertTerrain",
                    self.key(Family::Terrain, terrain)?,
                )];
                tags.extend(self.amount("iTerrainTurns", turns)?);
                (Style::Alone, tags, ("Terrain", terrain.int()))
            }
            (City, "changeCulture", [Val::Of(Facet::PlayerId, whose), amount, ..])
                if self.is_owner_of(*whose, entity) =>
            {
                self.adjust(entity, "Culture", true, amount)?
            }
            (City, "changeFreeSpecialistCount", [specialist, count]) => {
                let kind = setting(
                    "AddSpecialist",
                    self.key_of("Specialist", specialist.int()?)?,
                );
                let count = Some(count.int()?)
                    .filter(|&it| it != 1)
                    .map(|it| setting("iSpecialists", it));
                (
                    Style::Adds,
                    [kind].into_iter().chain(count).collect(),
                    ("Specialists", None),
                )
            }
            (Player, "setFeatAccomplished", [feat, is_done]) => {
                let tag = if is_done.int()? != 0 {
                    "AddFeat"
                } else {
                    "RemoveFeat"
                };
                (
                    Style::Sets,
                    vec![setting(tag, self.feat(feat)?)],
                    ("Feat", None),
                )
            }
            _ => return None,
        })
    }

    /// Whether a player is an entity's owner wherever the statement at hand runs.
    fn is_owner_of(&mut self, player: Entity, entity: Entity) -> bool {
        let (owner, own) = (self.owner_of(entity), super::property::OWN);
        owner == player
            || self
                .stands(owner, player, own..=own, "Barbarian")
                .is_ok_and(|it| self.logic.implies(self.live, it))
    }

    /// `setX(getX() + 1)` is a change, and `changeX(-getX())` sets it.
    fn adjust(
        &mut self,
        entity: Entity,
        stem: &'static str,
        is_change: bool,
        amount: &Val<'a>,
    ) -> Option<Deed> {
        let (is_change, amount) = match *amount {
            Val::Number {
                variable,
                scale,
                offset,
            } => {
                let unknown = &self.unknowns[variable];
                let is_own =
                    unknown.entity == entity && unknown.property == Property::Number(stem, None);
                (is_own && scale == if is_change { -1 } else { 1 })
                    .then_some((!is_change, Val::Int(offset)))?
            }
            _ => (is_change, amount.clone()),
        };
        let tags = match (stem, is_change, &amount) {
            ("Damage", true, Val::Int(change @ ..0)) => vec![setting("iHeal", -change)],
            ("Population", true, Val::Roll(..)) => return None,
            _ => self.amount(
                &format!("i{}{stem}", if is_change { "Change" } else { "Set" }),
                &amount,
            )?,
        };
        let style = match amount {
            Val::Roll(..) => Style::Alone,
            _ if is_change => Style::Adds,
            _ => Style::Sets,
        };
        Some((style, tags, (stem, None)))
    }

    fn amount(&mut self, tag: &str, amount: &Val<'a>) -> Option<Vec<Setting>> {
        let tags = match *amount {
            Val::Roll(roll, least) => {
                let ActionKind::Roll {
                    bound,
                    successes: None,
                } = self.actions[roll].kind
                else {
                    return None;
                };
                // The effect rolls for itself, so the roll must serve one entity and nothing else.
                (self.actions[roll].loops.len() == self.open.len()).then_some(())?;
                self.actions[roll].kind = ActionKind::Selection(self.live);
                vec![setting(tag, least), setting("iRandomAmount", bound)]
            }
            _ => vec![setting(tag, amount.int()?)],
        };
        is_tag(tag).then_some(tags)
    }

    fn damage(&self, [amount, limit, damage_type]: [&Val; 3], flag: Option<&str>) -> Option<Deed> {
        let mut tags = vec![setting("iDamage", amount.int()?)];
        tags.extend(
            Some(limit.int()?)
                .filter(|&it| it < 100)
                .map(|it| setting("iDamageLimit", it)),
        );
        if damage_type.int()? != -1 {
            tags.push(setting(
                "DamageType",
                self.key(Family::DamageType, damage_type)?,
            ));
        }
        tags.extend(flag.map(|it| setting(it, 1)));
        Some((Style::Alone, tags, ("Damage", None)))
    }
}
