//! The `__atomic_` and `__sync_` builtins.
//!
//! Memory orders are dropped, since sequential consistency satisfies each of them.

use super::*;

/// How an operation takes and gives values.
#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Direct,
    ThroughPointers,
}

#[derive(Clone, Copy)]
enum Request {
    Load(Passing),
    Store(Passing),
    Exchange(Passing),
    CompareExchange(Passing),
    CompareAndSwap { gives_old: bool },
    Update(Builtin),
    TestAndSet,
    Clear { whole_object: bool },
    Fence,
    IsLockFree,
}

/// What `name` asks for, how many operands it takes, and how many memory orders and hints follow.
fn request(name: &str) -> Option<(Request, usize, usize)> {
    use Passing::*;
    use Request::*;
    Some(match name {
        "__atomic_load_n" => (Load(Direct), 1, 1),
        "__atomic_load" => (Load(ThroughPointers), 2, 1),
        "__atomic_store_n" => (Store(Direct), 2, 1),
        "__atomic_store" => (Store(ThroughPointers), 2, 1),
        "__atomic_exchange_n" => (Exchange(Direct), 2, 1),
        "__atomic_exchange" => (Exchange(ThroughPointers), 3, 1),
        "__atomic_compare_exchange_n" => (CompareExchange(Direct), 3, 3),
        "__atomic_compare_exchange" => (CompareExchange(ThroughPointers), 3, 3),
        "__atomic_test_and_set" => (TestAndSet, 1, 1),
        "__atomic_clear" => (Clear { whole_object: false }, 1, 1),
        "__atomic_thread_fence" | "__atomic_signal_fence" => (Fence, 0, 1),
        "__atomic_always_lock_free" | "__atomic_is_lock_free" => (IsLockFree, 1, 1),
        "__sync_lock_test_and_set" => (Exchange(Direct), 2, 0),
        "__sync_lock_release" => (Clear { whole_object: true }, 1, 0),
        "__sync_bool_compare_and_swap" => (CompareAndSwap { gives_old: false }, 3, 0),
        "__sync_val_compare_and_swap" => (CompareAndSwap { gives_old: true }, 3, 0),
        "__sync_synchronize" => (Fence, 0, 0),
        _ => (Update(update(name)?), 2, usize::from(name.starts_with("__atomic_"))),
    })
}

fn update(name: &str) -> Option<Builtin> {
    let between = |prefix, suffix| name.strip_prefix(prefix)?.strip_suffix(suffix);
    let gives_old = between("__atomic_fetch_", "").or(between("__sync_fetch_and_", ""));
    let operation =
        gives_old.or(between("__atomic_", "_fetch")).or(between("__sync_", "_and_fetch"))?;
    let operator = match operation {
        "add" => BinaryOperator::Add,
        "sub" => BinaryOperator::Subtract,
        "and" | "nand" => BinaryOperator::And,
        "or" => BinaryOperator::Or,
        "xor" => BinaryOperator::Xor,
        _ => return None,
    };
    Some(Builtin::AtomicUpdate {
        operator,
        inverted: operation == "nand",
        gives_new: gives_old.is_none(),
    })
}

impl Checker<'_> {
    /// A call of `name`, if that is an atomic builtin.
    pub(super) fn atomic(
        &mut self,
        name: &str,
        arguments: &[ExpressionId],
        span: Span,
    ) -> Option<ExpressionId> {
        let (request, operands, orders) = request(name)?;
        Some(self.expand(arguments, operands + orders..=operands + orders, span, |checker| {
            let (operands, orders) = arguments.split_at(operands);
            let result = checker.atomic_operation(request, operands, span)?;
            Some(checker.after_effects(orders, result))
        }))
    }

    fn atomic_operation(
        &mut self,
        request: Request,
        operands: &[ExpressionId],
        span: Span,
    ) -> Option<ExpressionId> {
        let pointer = match request {
            Request::Fence => {
                return Some(self.builtin_node(Builtin::Fence, &[], Type::VOID, span));
            }
            Request::IsLockFree => {
                let size = self.constant(operands[0], "the size of an atomic object")?;
                return Some(self.integer(matches!(size, 1 | 2 | 4 | 8).into(), Type::BOOL, span));
            }
            Request::TestAndSet | Request::Clear { whole_object: false } => {
                self.retargeted(operands[0], Type::UNSIGNED_CHAR)
            }
            _ => self.value(operands[0]),
        };
        let ty = self.atomic_object(pointer)?;
        let operand = |checker: &mut Self, position: usize, passing| {
            let operand = match passing {
                Passing::Direct => operands[position],
                Passing::ThroughPointers => checker.object_at(operands[position], ty),
            };
            checker.assigned(operand, ty)
        };
        Some(match request {
            Request::Load(passing) => {
                let found = self.builtin_node(Builtin::AtomicLoad, &[pointer], ty, span);
                self.delivered(found, passing, operands)
            }
            Request::Store(passing) => {
                let value = operand(self, 1, passing);
                self.builtin_node(Builtin::AtomicStore, &[pointer, value], Type::VOID, span)
            }
            Request::Exchange(passing) => {
                let value = operand(self, 1, passing);
                let found = self.builtin_node(Builtin::AtomicExchange, &[pointer, value], ty, span);
                self.delivered(found, passing, operands)
            }
            Request::CompareExchange(passing) => {
                let arguments =
                    [pointer, self.retargeted(operands[1], ty), operand(self, 2, passing)];
                self.builtin_node(Builtin::AtomicCompareExchange, &arguments, Type::BOOL, span)
            }
            Request::CompareAndSwap { gives_old } => {
                let expected = operand(self, 1, Passing::Direct);
                let expected = self.temporary(expected);
                let expected = self.variable(expected, span);
                let arguments =
                    [pointer, self.address_of(expected, span), operand(self, 2, Passing::Direct)];
                let stored =
                    self.builtin_node(Builtin::AtomicCompareExchange, &arguments, Type::BOOL, span);
                if gives_old { self.comma(stored, expected) } else { stored }
            }
            Request::Update(builtin) => self.atomic_update(builtin, pointer, operands[1], ty, span),
            Request::TestAndSet => {
                let one = self.integer(1, ty, span);
                let found = self.builtin_node(Builtin::AtomicExchange, &[pointer, one], ty, span);
                self.convert(found, Type::BOOL)
            }
            _ => {
                let zero = self.integer(0, Type::INT, span);
                let zero = self.assigned(zero, ty);
                self.builtin_node(Builtin::AtomicStore, &[pointer, zero], Type::VOID, span)
            }
        })
    }

    /// As in gcc, a pointer is updated as an integer, so that an addend counts bytes.
    fn atomic_update(
        &mut self,
        builtin: Builtin,
        pointer: ExpressionId,
        operand: ExpressionId,
        ty: Type,
        span: Span,
    ) -> ExpressionId {
        let integer = if self.ast.types.pointee(ty).is_some() { Type::SIZE } else { ty };
        if self.ast.types.integer(integer).is_none() || ty == Type::BOOL {
            return self.reject_type(
                &codes::INVALID_OPERAND,
                pointer,
                "cannot do atomic arithmetic through",
            );
        }
        let arguments = [self.retargeted(pointer, integer), self.cast(operand, integer, span)];
        let result = self.builtin_node(builtin, &arguments, integer, span);
        self.convert(result, ty)
    }

    fn atomic_object(&mut self, pointer: ExpressionId) -> Option<Type> {
        let types = &self.ast.types;
        let fits =
            |&ty: &Type| !types.is_array(ty) && matches!(types.size(ty), Some(1 | 2 | 4 | 8 | 16));
        let ty = types.pointee(self.ty(pointer)).filter(fits).map(|ty| types.value_type(ty));
        if ty.is_none() {
            let complaint = "expected a pointer to an object of 1, 2, 4, 8 or 16 bytes, found";
            self.reject_type(&codes::INVALID_OPERAND, pointer, complaint);
        }
        ty
    }

    fn retargeted(&mut self, pointer: ExpressionId, pointee: Type) -> ExpressionId {
        let ty = self.ast.types.pointer_to(pointee);
        self.cast(pointer, ty, self.span(pointer))
    }

    fn object_at(&mut self, pointer: ExpressionId, ty: Type) -> ExpressionId {
        let pointer = self.retargeted(pointer, ty);
        self.deref(pointer, self.span(pointer))
    }

    /// `found`, or its assignment through the last operand.
    fn delivered(
        &mut self,
        found: ExpressionId,
        passing: Passing,
        operands: &[ExpressionId],
    ) -> ExpressionId {
        let (Passing::ThroughPointers, Some(&pointer)) = (passing, operands.last()) else {
            return found;
        };
        let target = self.object_at(pointer, self.ty(found));
        let assignment = self.assign(None, target, found);
        self.convert(assignment, Type::VOID)
    }
}
