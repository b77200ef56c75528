//! Scripts and tags, cut into the blocks that have names of their own.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use spellwright_py2::ast::{
    Call, Class, Expr, ExprKind, Function, NewerSyntax, Span, Stmt, StmtKind,
};
use spellwright_py2::{Source, SyntaxError};
use spellwright_source::{Location, SourceFile};

use super::collect::Collector;
use super::dispatch::Setting;
use crate::Script;

type Parsed = Result<Arc<Source>, SyntaxError>;

/// A script or a tag.
pub struct Unit<'a> {
    /// The module's name; empty for a tag.
    pub name: &'a str,
    pub file: &'a Arc<SourceFile>,
    /// How it is run, if it is a tag.
    pub setting: Option<Setting<'a>>,
    pub error: Option<&'a SyntaxError>,
    pub newer_syntax: &'a [NewerSyntax],
    /// The first is the top level.
    pub blocks: Vec<Block<'a>>,
    /// The modules of its `from … import *`.
    pub stars: Vec<&'a str>,
    /// Whether it makes names at run time, as with `exec`.
    pub is_dynamic: bool,
    /// The variables, modules perhaps, on which it sets attributes of computed names.
    pub patched: Vec<&'a str>,
    /// The attributes that it assigns or asks about, on any object.
    pub loose_attributes: Vec<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockId {
    pub unit: usize,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub enum BlockKind<'a> {
    Script(&'a [Stmt]),
    Tag(&'a Expr),
    Class(&'a Class),
    Function(&'a Function),
    Generator,
}

pub struct Block<'a> {
    pub kind: BlockKind<'a>,
    pub parent: Option<usize>,
    /// In the order of the text. A class also has what its methods assign to `self`.
    pub bindings: FxHashMap<&'a str, Vec<Binding<'a>>>,
    /// The names and attributes that it reads, and its calls. Code that cannot run has none.
    pub uses: Vec<Use<'a>>,
    /// The blocks that run when it does: class bodies, generators and lambdas.
    pub inline: Vec<usize>,
    /// The modules without which it fails.
    pub imports: Vec<&'a str>,
    pub returns: Vec<&'a Expr>,
    /// Its comparisons, except those that are asserted.
    pub comparisons: Vec<&'a Expr>,
    pub conditions: Vec<Condition<'a>>,
    /// Whether it is a class whose methods make attributes at run time.
    pub is_open: bool,
}

/// An `if` or `elif`.
pub struct Condition<'a> {
    pub test: &'a Expr,
    /// The test and its block.
    pub branch: Span,
    /// The same, and all later branches.
    pub rest: Span,
}

pub struct Binding<'a> {
    pub value: Bound<'a>,
    /// The block whose code binds it, which differs from the owner for `global` and `self.x`.
    pub block: usize,
    /// The offset from which it holds.
    pub at: u32,
    /// Whether it runs on every path through the owner, and so hides earlier bindings.
    pub is_certain: bool,
}

/// What a name is bound to.
#[derive(Clone, Copy)]
pub enum Bound<'a> {
    /// A function or class of the same unit.
    Block(usize),
    Module(&'a str),
    Member {
        module: &'a str,
        name: &'a str,
    },
    Parameter(usize),
    Value(&'a Expr),
    /// Each item in turn, in a loop.
    ItemOf(&'a Expr),
    /// Its earlier value with this added.
    Grown(&'a Expr),
    Opaque,
}

#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub expr: &'a Expr,
    pub shelter: Shelter,
}

/// What the enclosing `try` statements make of a failure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelter {
    None,
    /// They catch everything, perhaps without meaning this.
    Blanket,
    /// They catch a missing name, so it is being probed for.
    Expected,
}

impl BlockId {
    pub fn top(unit: usize) -> Self {
        Self { unit, index: 0 }
    }

    /// Another block of the same unit.
    pub fn sibling(self, index: usize) -> Self {
        Self { index, ..self }
    }
}

impl<'a> Block<'a> {
    pub fn new(kind: BlockKind<'a>, parent: Option<usize>) -> Self {
        Self {
            kind,
            parent,
            bindings: FxHashMap::default(),
            uses: Vec::new(),
            inline: Vec::new(),
            imports: Vec::new(),
            returns: Vec::new(),
            comparisons: Vec::new(),
            conditions: Vec::new(),
            is_open: false,
        }
    }

    pub fn calls(&self) -> impl Iterator<Item = (&'a Expr, &'a Call)> {
        self.uses.iter().filter_map(|it| match &it.expr.kind {
            ExprKind::Call(call) => Some((it.expr, &**call)),
            _ => None,
        })
    }

    pub fn function(&self) -> Option<&'a Function> {
        match self.kind {
            BlockKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn class(&self) -> Option<&'a Class> {
        match self.kind {
            BlockKind::Class(class) => Some(class),
            _ => None,
        }
    }
}

impl<'a> Unit<'a> {
    pub fn of_script(script: &'a Script) -> Self {
        Self::new(&script.name, &script.file, None, &script.source)
    }

    pub fn of_tag(setting: Setting<'a>, source: &'a Parsed) -> Self {
        Self::new("", &setting.hook.location.file, Some(setting), source)
    }

    fn new(
        name: &'a str,
        file: &'a Arc<SourceFile>,
        setting: Option<Setting<'a>>,
        source: &'a Parsed,
    ) -> Self {
        let module = source.as_ref().ok().map(|it| it.module());
        let body = module.map_or(&[][..], |it| &it.body);
        let kind = match body.first().map(|it| &it.kind) {
            Some(StmtKind::Expr(whole)) if setting.is_some() => BlockKind::Tag(whole),
            _ => BlockKind::Script(body),
        };
        let mut unit = Self {
            name,
            file,
            setting,
            error: source.as_ref().err(),
            newer_syntax: module.map_or(&[], |it| &it.newer_syntax),
            blocks: vec![Block::new(kind, None)],
            stars: Vec::new(),
            is_dynamic: false,
            patched: Vec::new(),
            loose_attributes: Vec::new(),
        };
        Collector::fill(&mut unit, body);
        unit
    }

    pub fn locate(&self, span: Span) -> Location {
        let Some(Setting { hook, .. }) = self.setting else {
            return Location::new(self.file, span.range());
        };
        // Where the tag has `&lt;` or the like, offsets in its code are not those of the file.
        if hook.location.text() != hook.code {
            return hook.location.clone();
        }
        let start = hook.location.span.start;
        Location::new(
            self.file,
            start + span.range().start..start + span.range().end,
        )
    }
}

/// Whether `inner` lies wholly within `outer`.
pub fn encloses(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
