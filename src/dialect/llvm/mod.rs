//! The `llvm` dialect: memory, globals, aggregates, and the functions that `func` can't express.

mod call;
mod global;
mod memory;
mod value;

pub use call::*;
pub use global::*;
pub use memory::*;
pub use value::*;

use crate::ir::Definition;

pub(super) const ALL: &[&[Definition]] = &[
    Alloca::DEFINITIONS,
    Load::DEFINITIONS,
    Store::DEFINITIONS,
    GetElementPtr::DEFINITIONS,
    MemoryCopy::DEFINITIONS,
    MemorySet::DEFINITIONS,
    StackSave::DEFINITIONS,
    StackRestore::DEFINITIONS,
    AtomicRmw::DEFINITIONS,
    CmpXchg::DEFINITIONS,
    Fence::DEFINITIONS,
    Global::DEFINITIONS,
    Alias::DEFINITIONS,
    AddressOf::DEFINITIONS,
    GlobalCtors::DEFINITIONS,
    GlobalDtors::DEFINITIONS,
    Constant::DEFINITIONS,
    Filler::DEFINITIONS,
    InsertValue::DEFINITIONS,
    ExtractValue::DEFINITIONS,
    InsertElement::DEFINITIONS,
    ExtractElement::DEFINITIONS,
    ICmp::DEFINITIONS,
    Cast::DEFINITIONS,
    Func::DEFINITIONS,
    Call::DEFINITIONS,
    Return::DEFINITIONS,
    Unreachable::DEFINITIONS,
    CallIntrinsic::DEFINITIONS,
    InlineAsm::DEFINITIONS,
    VaList::DEFINITIONS,
    VaCopy::DEFINITIONS,
];
