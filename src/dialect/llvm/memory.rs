//! Stack slots, addresses, and plain and atomic access to memory.

use smallvec::SmallVec;

use crate::dialect::arith::scalar_width;
use crate::dialect::field::*;
use crate::ir::{Arity, Check, Field, FieldDefinition, Op, Output, Type, TypeKind, Value, ensure};

operation! {
    /// A stack slot for `count` elements.
    Alloca {
        count: Value = operand(INTEGER),
        element_type: Type = attribute("elem_type"),
        alignment: Option<u64> = optional("alignment"),
        result: Type = result(POINTER) => Type::PTR,
    } is "llvm.alloca".syntax(" $count x $element_type$dictionary : ($:count) -> $:result")
    where verify_alloca
}

operation! {
    /// A read of memory. An atomic one needs an alignment.
    Load {
        address: Value = operand(POINTER),
        alignment: Option<u64> = optional("alignment"),
        volatile: bool = flag("volatile_"),
        ordering: Option<Ordering> = optional("ordering"),
        result: Type = result(LLVM_VALUE),
    } is "llvm.load"
        .syntax("{ volatile$?volatile} $address{ atomic $ordering}$dictionary : $:address -> $:result")
    where verify_load
}

operation! {
    /// A write to memory. An atomic one needs an alignment.
    Store {
        value: Value = operand(LLVM_VALUE),
        address: Value = operand(POINTER),
        alignment: Option<u64> = optional("alignment"),
        volatile: bool = flag("volatile_"),
        ordering: Option<Ordering> = optional("ordering"),
    } is "llvm.store"
        .syntax("{ volatile$?volatile} $value, $address{ atomic $ordering}$dictionary : $:value, $:address")
    where verify_store
}

operation! {
    /// An address computed from another. The first index steps over whole elements.
    GetElementPtr {
        base: Value = operand(POINTER),
        indices: SmallVec<[Index; 2]> = indices(),
        element_type: Type = attribute("elem_type"),
        inbounds: bool = inbounds(),
        result: Type = result(POINTER) => Type::PTR,
    } is "llvm.getelementptr"
        .syntax("{ inbounds$?inbounds} $base[$indices]$dictionary : ($custom) -> $:result, $element_type")
        .custom(|out, op| out.types_of(op.operands()))
    where verify_indices
}

operation! {
    /// A copy of `length` bytes.
    MemoryCopy {
        destination: Value = operand(POINTER),
        source: Value = operand(POINTER),
        length: Value = operand(INTEGER),
        volatile: bool = attribute("isVolatile"),
    } is MemoryCopyKind { Memcpy = "llvm.intr.memcpy", Memmove = "llvm.intr.memmove", }
}

operation! {
    /// Fills `length` bytes.
    MemorySet {
        destination: Value = operand(POINTER),
        byte: Value = operand(I8),
        length: Value = operand(INTEGER),
        volatile: bool = attribute("isVolatile"),
    } is "llvm.intr.memset"
}

operation! {
    /// The state of the stack.
    StackSave { result: Type = result(POINTER) => Type::PTR } is "llvm.intr.stacksave".syntax("$dictionary : $:result")
}

operation! {
    /// Frees the stack slots made since a [`StackSave`].
    StackRestore { state: Value = operand(POINTER) } is "llvm.intr.stackrestore".syntax(" $state$dictionary : $:state")
}

operation! {
    /// An atomic update, which gives the old value.
    AtomicRmw {
        operator: AtomicOperator = attribute("bin_op"),
        address: Value = operand(POINTER),
        value: Value = operand(LLVM_VALUE),
        ordering: Ordering = attribute("ordering"),
        alignment: Option<u64> = optional("alignment"),
        volatile: bool = flag("volatile_"),
        result: Type = result(LLVM_VALUE),
    } is "llvm.atomicrmw"
        .syntax("{ volatile$?volatile} $operator $address, $value $ordering$dictionary : $:address, $:value")
    where verify_atomic_update
}

operation! {
    /// An atomic compare and exchange, which gives a literal struct of the old value and an `i1`.
    CmpXchg {
        address: Value = operand(POINTER),
        expected: Value = operand(LLVM_VALUE),
        new: Value = operand(LLVM_VALUE),
        success: Ordering = attribute("success_ordering"),
        failure: Ordering = attribute("failure_ordering"),
        alignment: Option<u64> = optional("alignment"),
        weak: bool = flag("weak"),
        volatile: bool = flag("volatile_"),
        result: Type = result(LLVM_VALUE),
    } is "llvm.cmpxchg".syntax(
        "{ weak$?weak}{ volatile$?volatile} $address, $expected, $new $success $failure$dictionary : $:address, $:new"
    )
    where verify_exchange
}

operation! {
    /// A memory barrier.
    Fence { ordering: Ordering = attribute("ordering") }
    is "llvm.fence".syntax(" $ordering$dictionary")
    where verify_fence
}

enumeration! {
    /// How an atomic access is ordered with others.
    Ordering as number {
        SequentiallyConsistent = 7 "seq_cst", Monotonic = 2 "monotonic", Acquire = 4 "acquire",
        Release = 5 "release", AcquireRelease = 6 "acq_rel",
    }
}

enumeration! {
    /// What an [`AtomicRmw`] does.
    AtomicOperator as number {
        Exchange = 0 "xchg", Add = 1 "add", Sub = 2 "sub", And = 3 "_and", Nand = 4 "nand", Or = 5 "_or",
        Xor = 6 "_xor", Max = 7 "max", Min = 8 "min", UMax = 9 "umax", UMin = 10 "umin",
        FAdd = 11 "fadd", FSub = 12 "fsub", FMax = 13 "fmax", FMin = 14 "fmin",
    }
}

/// An index of a [`GetElementPtr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    /// A constant in [`Index::CONSTANTS`]. A struct's member needs one.
    Constant(i32),
    /// An integer, taken as signed.
    Dynamic(Value),
}

impl Index {
    /// The constants that MLIR can hold in an index, for which it has 29 bits.
    pub const CONSTANTS: std::ops::Range<i32> = -(1 << 28)..1 << 28;
    /// Stands for the next operand among the constants.
    const DYNAMIC: i64 = i32::MIN as i64;
}

impl From<i32> for Index {
    fn from(constant: i32) -> Self {
        Self::Constant(constant)
    }
}

impl From<Value> for Index {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

enum Addressing {}

const fn indices() -> Role<Addressing> {
    Role::new(["rawConstantIndices", "", "", ""], INTEGER)
}

const fn inbounds() -> Role<Addressing> {
    Role::named("noWrapFlags")
}

/// MLIR's flags `inbounds` and `nusw`, which it implies.
const INBOUNDS: i32 = 3;

store! {
    SmallVec<[Index; 2]> as Addressing:
        FieldDefinition { operands: Arity::Variadic, print: Some(print_indices), ..FieldDefinition::EMPTY },
    |indices, writer| {
        let raw = indices.iter().map(|&index| match index {
            Index::Constant(constant) => constant.into(),
            Index::Dynamic(_) => Index::DYNAMIC,
        });
        writer.dense_array(0, Type::I32, raw);
        for &index in indices {
            if let Index::Dynamic(value) = index {
                writer.operand(value);
            }
        }
    },
    |field| {
        let raw = decode_dense(field, 0, Type::I32)?;
        let dynamic = raw.iter().filter(|&&raw| raw == Index::DYNAMIC).count();
        (dynamic == field.values().len()).then(|| each_index(field).collect())
    };

    bool as Addressing: FieldDefinition::EMPTY,
    |inbounds, writer| if *inbounds { writer.attribute(0, &INBOUNDS) },
    |field| decode::<i32>(field, 0)?.map_or(Some(false), |flags| (flags == INBOUNDS).then_some(true));
}

fn each_index(field: Field<'_>) -> impl Iterator<Item = Index> {
    let mut values = field.values().iter();
    decode_dense(field, 0, Type::I32).unwrap_or_default().iter().map(move |&raw| match raw {
        Index::DYNAMIC => Index::Dynamic(values.next().copied().unwrap_or_default()),
        _ => Index::Constant(raw as i32),
    })
}

fn print_indices(out: &mut Output<'_>, field: Field<'_>) {
    out.list(each_index(field), |out, index| match index {
        Index::Constant(constant) => out.number(constant),
        Index::Dynamic(value) => out.value(value),
    });
}

fn verify_indices(op: Op<'_>, address: &GetElementPtr) -> Check {
    let (context, indices, mut ty) = (op.context(), &address.indices, address.element_type);
    ensure!(
        !indices.is_empty() && is_llvm_value(context, ty),
        "needs an index, and an element type that LLVM has"
    );
    for (position, &index) in indices.iter().enumerate() {
        let is_too_wide =
            matches!(index, Index::Constant(constant) if !Index::CONSTANTS.contains(&constant));
        ensure!(!is_too_wide, "has a constant index of more than 29 bits");
        let member = match (context.type_kind(ty), index) {
            _ if position == 0 => Some(ty),
            (&TypeKind::Array(element, _) | &TypeKind::Vector(element, _), _) => Some(element),
            (_, Index::Constant(member)) => context.member_type(ty, member as u64),
            (_, Index::Dynamic(_)) => None,
        };
        ty = member.ok_or_else(|| {
            format!("has an index that doesn't fit `{}`", context.type_spelling(ty))
        })?;
    }
    Ok(())
}

pub(super) fn check_alignment(alignment: Option<u64>) -> Check {
    ensure!(
        alignment.is_none_or(u64::is_power_of_two),
        "has an alignment that isn't a power of two"
    );
    Ok(())
}

fn verify_alloca(op: Op<'_>, alloca: &Alloca) -> Check {
    ensure!(
        is_llvm_value(op.context(), alloca.element_type),
        "needs an element type that LLVM has"
    );
    check_alignment(alloca.alignment)
}

fn check_atomic_type(op: Op<'_>, ty: Type) -> Check {
    let fits =
        scalar_width(op.context(), ty).is_some_and(|bits| bits >= 8 && bits.is_power_of_two());
    ensure!(
        fits || ty == Type::PTR,
        "can't access `{}` atomically",
        op.context().type_spelling(ty)
    );
    Ok(())
}

fn check_access(
    op: Op<'_>,
    ty: Type,
    alignment: Option<u64>,
    ordering: Option<Ordering>,
    refused: Ordering,
) -> Check {
    if let Some(ordering) = ordering {
        ensure!(
            ordering != refused && ordering != Ordering::AcquireRelease,
            "can't be `{}`",
            ordering.keyword()
        );
        ensure!(alignment.is_some(), "needs an alignment to be atomic");
        check_atomic_type(op, ty)?;
    }
    check_alignment(alignment)
}

fn verify_load(op: Op<'_>, load: &Load) -> Check {
    check_access(op, load.result, load.alignment, load.ordering, Ordering::Release)
}

fn verify_store(op: Op<'_>, store: &Store) -> Check {
    check_access(op, op.operand_type(0), store.alignment, store.ordering, Ordering::Acquire)
}

fn verify_atomic_update(op: Op<'_>, update: &AtomicRmw) -> Check {
    let &AtomicRmw { operator, result: ty, alignment, .. } = update;
    ensure!(ty == op.operand_type(1), "needs a result of its value's type");
    let fits = match operator {
        AtomicOperator::Exchange => true,
        _ if operator >= AtomicOperator::FAdd => ty.is_float(),
        _ => matches!(ty, Type::I8 | Type::I16 | Type::I32 | Type::I64),
    };
    ensure!(fits, "can't apply `{}` to `{}`", operator.keyword(), op.context().type_spelling(ty));
    check_atomic_type(op, ty).and(check_alignment(alignment))
}

fn verify_exchange(op: Op<'_>, exchange: &CmpXchg) -> Check {
    let ty = op.operand_type(1);
    ensure!(
        ty == op.operand_type(2) && !ty.is_float(),
        "needs two integers or pointers of one type"
    );
    let members = [0, 1, 2].map(|index| op.context().member_type(exchange.result, index));
    ensure!(members == [Some(ty), Some(Type::I1), None], "gives a struct of its value and an `i1`");
    ensure!(
        !matches!(exchange.failure, Ordering::Release | Ordering::AcquireRelease),
        "can't release on failure"
    );
    check_atomic_type(op, ty).and(check_alignment(exchange.alignment))
}

fn verify_fence(_: Op<'_>, fence: &Fence) -> Check {
    ensure!(fence.ordering != Ordering::Monotonic, "can't be `monotonic`");
    Ok(())
}
