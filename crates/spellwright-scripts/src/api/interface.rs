//! Messages, and the calls that are passed on to the game: its interface, events, AI and combat.

use spellwright_core::{Change, Datum, Holder, PlayerId, Pos, UnitId};
use spellwright_py2::{Error, Handle, Value};

use super::objects::object;
use super::{Game, check_text_length};

/// The methods that become requests, by class. They all answer `None`.
const PASSED_ON: &[(&str, &str)] = &[
    ("CyAudioGame", "Play2DSound Play3DSound"),
    ("CyCamera", "JustLookAt JustLookAtPlot LookAtUnit ZoomIn"),
    (
        "CyCity",
        "createGreatPeople kill pushOrder popOrder clearOrderQueue setCivilizationType setRevealed",
    ),
    (
        "CyEngine",
        "triggerEffect addLandmark removeLandmark addSign removeSign",
    ),
    (
        "CyGame",
        "reassignPlayerAdvanced addPlayerAdvanced setActivePlayer setOption setWinner setHolyCity clearHolyCity incrementUnitClassCreatedCount decrementUnitClassCreatedCount",
    ),
    (
        "CyInterface",
        "playGeneralSound playGeneralSoundAtPlot setDirty selectUnit selectGroup lookAtCityOffset addCombatMessage",
    ),
    (
        "CyMap",
        "recalculateAreas setRevealedPlots updateVisibility",
    ),
    ("CyMessageControl", "sendModNetMessage"),
    (
        "CyPlayer",
        "initTriggeredData trigger initCity found chooseTech createGreatPeople setCivics forcePeace AI_changeMemoryCount changeNoDiplomacyWithEnemies",
    ),
    (
        "CyPlot",
        "changeVisibilityCount updateVisibility setMoveDisabledAI setMoveDisabledHuman setBuildDisabled setFoundDisabled setNOfRiver setWOfRiver",
    ),
    (
        "CyPopup",
        "setHeaderString setBodyString setSize setPosition setUserData addButton addSeparator addDDS createPullDown addPullDownString launch",
    ),
    (
        "CyPopupInfo",
        "setButtonPopupType setText setData1 setData2 setData3 setFlags setOption1 setOption2 setPythonModule setOnClickedPythonCallback addPythonButton addPopup",
    ),
    (
        "CySelectionGroup",
        "setActivityType setAutomateType pushMission clearMissionQueue",
    ),
    (
        "CyTeam",
        "signOpenBorders signDefensivePact setPermanentWarPeace changeWarWeariness AI_setWarPlan",
    ),
    (
        "CyUnit",
        "attack attackForDamage rangeStrike AI_setGroupflag NotifyEntity setPromotionReady setWeapons setBlockading setLeaderUnitType centerCamera doCommand",
    ),
];

/// The requests whose first argument is an entry of an info file, with its kind.
const NAMED_FIRST: [(&str, &str); 3] = [
    ("triggerEffect", "Effect"),
    ("initTriggeredData", "EventTrigger"),
    ("trigger", "EventTrigger"),
];

methods! {
    fn method(game, _interface: ());

    addMessage(player: Option<PlayerId>, _urgent: bool, _seconds: i32, text: String) =>
        if let Some(player) = player {
            game.message(player, &text);
        };
    addImmediateMessage(text: String) => game.message(game.call.caster.owner, &text);
}

methods! {
    fn art_method(game, _art: ());

    // Pictures only ever go back to the interface.
    getInterfaceArtInfo | getUnitArtInfo | getBuildingArtInfo() => object("CvArtInfo", [0, 0]);
    getPath | getButton() => Value::from("");
}

pub(super) fn is_passed_on(class: &str, name: &str) -> bool {
    let methods = PASSED_ON.iter().filter(|it| it.0 == class);
    methods.flat_map(|it| it.1.split(' ')).any(|it| it == name)
}

impl Game<'_, '_> {
    pub(super) fn message(&mut self, player: PlayerId, markup: &str) {
        let text = self.data.plain(markup);
        if self.world().player(player).is_some() && !text.is_empty() {
            self.charge_for_record(text.len());
            self.casting.change(Change::Message(player, text));
        }
    }

    pub(super) fn pass_on(
        &mut self,
        object: Handle,
        name: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        if !is_passed_on(object.class, name) {
            return Err(Error::unsupported(format!("`{}.{name}`", object.class)));
        }
        let texts = arguments.iter().filter_map(Value::as_str);
        check_text_length(texts.map(|it| it.len()).sum())?;
        let handles = arguments.iter().filter_map(Value::as_handle);
        let holder = [object]
            .into_iter()
            .chain(handles)
            .find_map(|it| self.holder(it));
        let mut data: Vec<Datum> = arguments.iter().flat_map(|it| self.data_of(it)).collect();
        if let Some(((_, kind), first)) = NAMED_FIRST
            .iter()
            .find(|it| it.0 == name)
            .zip(data.first_mut())
            && let Ok(key) = self.entry_key(kind, first.number())
        {
            *first = key;
        }
        self.request(
            holder.unwrap_or(Holder::Game),
            &format!("{}.{name}", object.class),
            data,
        );
        Ok(Value::NONE)
    }

    fn holder(
        &self,
        Handle {
            class,
            data: [x, y],
        }: Handle,
    ) -> Option<Holder> {
        let at = Some(Pos::new(x, y)).filter(|&at| self.world().map().contains(at));
        match class {
            "CyUnit" | "CySelectionGroup" => Some(Holder::unit(UnitId(x.try_into().ok()?))),
            "CyPlot" | "NiPoint3" => at.map(Holder::tile),
            "CyCity" => at.map(Holder::city),
            "CyPlayer" => Some(Holder::player(PlayerId(self.slot(x)?))),
            "CyTeam" => Some(Holder::Team(spellwright_core::TeamId(self.slot(x)?))),
            _ => None,
        }
    }

    /// An argument for the host: a place is two numbers, and a symbolic enum member is its name.
    fn data_of(&self, value: &Value) -> Vec<Datum> {
        if let Some(Handle {
            class,
            data: [x, y],
        }) = value.as_handle()
        {
            let is_place = matches!(class, "CyPlot" | "CyCity" | "NiPoint3");
            return [x, y]
                .into_iter()
                .take(1 + usize::from(is_place))
                .map(Datum::from)
                .collect();
        }
        let number = value.as_int().and_then(|it| i32::try_from(it).ok());
        vec![match (number, value.as_str()) {
            (Some(number), _) => self.symbol_name(number).map_or(number.into(), Datum::from),
            (_, Some(text)) => (*self.data.plain(&text)).into(),
            _ => (*value.type_name()).into(),
        }]
    }
}
