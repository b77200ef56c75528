//! Calls that do not fit the function.

use spellwright_py2::ast::{Function, Identifier, Parameter};

use super::{CallSite, Report};
use crate::analysis::block::{BlockId, BlockKind, Shelter};
use crate::analysis::dispatch::Form;
use crate::analysis::meaning::Meaning;
use crate::analysis::program::Program;
use crate::analysis::{Misfit, Mistake};

/// A function's parameters as its caller sees them.
pub struct Signature<'a> {
    pub block: BlockId,
    function: &'a Function,
    /// 1 if Python itself passes the first argument.
    pub implied: usize,
}

impl<'a> Signature<'a> {
    /// None if it is not the mod's function, or if a decorator may have changed it.
    pub fn of(program: &Program<'a>, callee: Meaning<'a>) -> Option<Self> {
        let (block, is_bound) = program.callee(callee)?;
        let function = program.block(block).function()?;
        let implied = match &function.decorators[..] {
            [] => usize::from(is_bound),
            [only] if only.as_name() == Some("staticmethod") => 0,
            [only] if only.as_name() == Some("classmethod") => 1,
            _ => return None,
        };
        Some(Self {
            block,
            function,
            implied,
        })
    }

    pub fn parameters(&self) -> &'a [Parameter] {
        let all = &self.function.parameters.positional;
        all.get(self.implied..).unwrap_or_default()
    }

    fn names(&self) -> Vec<String> {
        self.parameters()
            .iter()
            .map(|it| name(it).to_owned())
            .collect()
    }

    fn misfit(&self, given: usize, keywords: &[&Identifier]) -> Option<Misfit> {
        let (declared, parameters) = (&self.function.parameters, self.parameters());
        if given > parameters.len() && declared.rest.is_none() {
            return Some(Misfit::TooMany {
                given,
                most: parameters.len(),
            });
        }
        for keyword in keywords.iter().map(|it| &*it.name) {
            match parameters.iter().position(|it| name(it) == keyword) {
                Some(index) if index < given => return Some(Misfit::Twice(keyword.into())),
                None if declared.keywords.is_none() => {
                    return Some(Misfit::Unknown(keyword.into()));
                }
                _ => {}
            }
        }
        let is_named = |parameter| keywords.iter().any(|it| &*it.name == name(parameter));
        let mut left = parameters.iter().skip(given);
        let missing = left.find(|it| it.default.is_none() && !is_named(it))?;
        Some(Misfit::Missing(name(missing).into()))
    }

    fn mistake(&self, function: &str, given: usize, keywords: &[&Identifier]) -> Option<Mistake> {
        Some(Mistake::Arguments {
            misfit: self.misfit(given, keywords)?,
            function: function.into(),
            parameters: self.names(),
        })
    }
}

pub fn name(parameter: &Parameter) -> &str {
    parameter.target.as_name().unwrap_or("(...)")
}

pub fn check<'a>(report: &mut Report<'_, 'a>, site: &CallSite<'a>) {
    let (program, call) = (report.program, site.call);
    let is_spread = call.rest.is_some() || call.more_keywords.is_some();
    let Some(signature) = Signature::of(program, site.callee).filter(|_| !is_spread) else {
        return;
    };
    let name = match site.callee {
        Meaning::Class(class) => program.block(class).class().map(|it| &it.name),
        _ => None,
    };
    let name = &name.unwrap_or(&signature.function.name).name;
    let keywords: Vec<_> = call.keywords.iter().map(|(keyword, _)| keyword).collect();
    if let Some(mistake) = signature.mistake(name, call.arguments.len(), &keywords) {
        report.add(mistake, site.block, site.name_span(), site.shelter);
    }
}

/// Checks a tag that only names a function.
pub fn check_bare_tag(report: &mut Report, unit: usize) {
    let (program, top) = (report.program, BlockId::top(unit));
    let (Some(setting), BlockKind::Tag(expr)) =
        (program.units[unit].setting, program.block(top).kind)
    else {
        return;
    };
    let Some(signature) = Signature::of(program, program.meaning(expr, top)) else {
        return;
    };
    let function = &setting.hook.code;
    let mistake = match setting.form {
        Form::FunctionName => signature.mistake(function, 1, &[]),
        Form::Expression => Some(Mistake::Uncalled {
            function: function.clone(),
            parameters: signature.names(),
        }),
        Form::Unknown => None,
    };
    if let Some(mistake) = mistake {
        report.add(mistake, top, expr.span, Shelter::None);
    }
}
