//! Calls that put a multiplayer game out of sync.

use super::{CallSite, Report};
use crate::analysis::meaning::Meaning;
use crate::analysis::{Mistake, Role, game};

pub fn check(report: &mut Report, site: &CallSite) {
    let Meaning::Outside { name, of } = site.callee else {
        return;
    };
    for role in [Role::Rule, Role::Help] {
        let Some(hook) = report.reach.hook_for(site.block, role) else {
            continue;
        };
        let mistake = match role {
            Role::Rule => in_rule(name, of),
            Role::Help => in_help(name, of),
        };
        if let Some(mistake) = mistake {
            let location = report.program.units[site.block.unit].locate(site.name_span());
            report.push(mistake, location, Some(hook), true);
        }
    }
}

fn in_rule(name: &str, of: Option<&str>) -> Option<Mistake> {
    let source = match (name, of) {
        // A generator of one's own is as synchronised as its seed.
        ("Random" | "seed", _) => return None,
        (_, Some("random")) => format!("random.{name}"),
        (_, Some(game::PRIVATE_GENERATOR)) => game::PRIVATE_GENERATOR.to_owned(),
        _ => return None,
    };
    Some(Mistake::UnsynchronisedRoll { source })
}

fn in_help(name: &str, of: Option<&str>) -> Option<Mistake> {
    if game::is_shared_roll(name) {
        return Some(Mistake::RollInHelp {
            method: name.into(),
        });
    }
    game::changes_state(name, of).then(|| Mistake::ChangeInHelp {
        method: name.into(),
    })
}
