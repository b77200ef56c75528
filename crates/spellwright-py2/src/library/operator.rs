//! The `operator` module.

use super::{Native, builtins, native};
use crate::ast::{BinaryOp, CompareOp, UnaryOp};
use crate::object::Object;
use crate::operation::Operator;

pub(super) static FUNCTIONS: &[Native] = &[
    native("add", 2, 2, |vm, a| vm.apply(BinaryOp::Add, &a[0], &a[1])),
    native("and_", 2, 2, |vm, a| {
        vm.apply(BinaryOp::BitAnd, &a[0], &a[1])
    }),
    native("concat", 2, 2, |vm, a| {
        vm.apply(BinaryOp::Add, &a[0], &a[1])
    }),
    native("div", 2, 2, |vm, a| {
        vm.apply(BinaryOp::Divide, &a[0], &a[1])
    }),
    native("floordiv", 2, 2, |vm, a| {
        vm.apply(BinaryOp::FloorDivide, &a[0], &a[1])
    }),
    native("lshift", 2, 2, |vm, a| {
        vm.apply(BinaryOp::ShiftLeft, &a[0], &a[1])
    }),
    native("mod", 2, 2, |vm, a| {
        vm.apply(BinaryOp::Modulo, &a[0], &a[1])
    }),
    native("mul", 2, 2, |vm, a| {
        vm.apply(BinaryOp::Multiply, &a[0], &a[1])
    }),
    native("or_", 2, 2, |vm, a| vm.apply(BinaryOp::BitOr, &a[0], &a[1])),
    native("pow", 2, 2, |vm, a| vm.apply(BinaryOp::Power, &a[0], &a[1])),
    native("rshift", 2, 2, |vm, a| {
        vm.apply(BinaryOp::ShiftRight, &a[0], &a[1])
    }),
    native("sub", 2, 2, |vm, a| {
        vm.apply(BinaryOp::Subtract, &a[0], &a[1])
    }),
    native("xor", 2, 2, |vm, a| {
        vm.apply(BinaryOp::BitXor, &a[0], &a[1])
    }),
    native("eq", 2, 2, |vm, a| {
        vm.compare(CompareOp::Equal, &a[0], &a[1])
    }),
    native("ge", 2, 2, |vm, a| {
        vm.compare(CompareOp::GreaterEqual, &a[0], &a[1])
    }),
    native("gt", 2, 2, |vm, a| {
        vm.compare(CompareOp::Greater, &a[0], &a[1])
    }),
    native("is_", 2, 2, |vm, a| vm.compare(CompareOp::Is, &a[0], &a[1])),
    native("is_not", 2, 2, |vm, a| {
        vm.compare(CompareOp::IsNot, &a[0], &a[1])
    }),
    native("le", 2, 2, |vm, a| {
        vm.compare(CompareOp::LessEqual, &a[0], &a[1])
    }),
    native("lt", 2, 2, |vm, a| {
        vm.compare(CompareOp::Less, &a[0], &a[1])
    }),
    native("ne", 2, 2, |vm, a| {
        vm.compare(CompareOp::NotEqual, &a[0], &a[1])
    }),
    native("inv", 1, 1, |vm, a| vm.unary(UnaryOp::Invert, &a[0])),
    native("invert", 1, 1, |vm, a| vm.unary(UnaryOp::Invert, &a[0])),
    native("neg", 1, 1, |vm, a| vm.unary(UnaryOp::Negate, &a[0])),
    native("not_", 1, 1, |vm, a| vm.unary(UnaryOp::Not, &a[0])),
    native("pos", 1, 1, |vm, a| vm.unary(UnaryOp::Plus, &a[0])),
    native("abs", 1, 1, builtins::abs),
    native("contains", 2, 2, |vm, a| {
        vm.compare(CompareOp::In, &a[1], &a[0])
    }),
    native("delitem", 2, 2, |vm, a| {
        vm.set_item(&a[0], &a[1], None).map(Object::from)
    }),
    native("getitem", 2, 2, |vm, a| vm.item(&a[0], &a[1])),
    native("setitem", 3, 3, |vm, a| {
        vm.set_item(&a[0], &a[1], Some(a[2].clone()))
            .map(Object::from)
    }),
    native("truediv", 2, 2, |vm, a| {
        vm.binary(Operator::TrueDivide, &a[0], &a[1])
    }),
    native("truth", 1, 1, |vm, a| Ok(vm.truth(&a[0])?.into())),
    native("attrgetter", 1, 1, |_, a| {
        Ok(Object::method(a[0].clone(), Object::Native(&GET_ATTRIBUTE)))
    }),
    native("itemgetter", 1, 1, |_, a| {
        Ok(Object::method(a[0].clone(), Object::Native(&GET_ITEM)))
    }),
];

static GET_ATTRIBUTE: Native = native("attrgetter", 2, 2, |vm, a| {
    vm.attribute(&a[1], a[0].text()?)
});
static GET_ITEM: Native = native("itemgetter", 2, 2, |vm, a| vm.item(&a[1], &a[0]));
