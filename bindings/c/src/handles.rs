//! The handles. Each is null when all its bytes are zero. They are written out, and not made by a
//! macro, so that cbindgen can see them.

use accir::ir::{self, RawHandle};

use crate::call::Output;
use crate::{Id, Result};

/// Owns IR, types and attributes. Destroying it frees all that is in it.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirContext {
    context: u64,
}

/// A file, a line and a column, or no place at all.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirLocation {
    context: u64,
    file: u64,
    line: u32,
    column: u32,
}

/// A `builtin.module`. Its owner destroys it.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirModule {
    context: u64,
    id: u64,
}

/// An operation. Its block owns it, and otherwise the caller does.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirOperation {
    context: u64,
    id: u64,
}

/// A list of blocks. Its operation owns it, and otherwise the caller does.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirRegion {
    context: u64,
    id: u64,
}

/// A list of operations. Its region owns it, and otherwise the caller does.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirBlock {
    context: u64,
    id: u64,
}

/// An operation's result or a block's argument.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirValue {
    context: u64,
    id: u64,
}

/// A use of a value: an operation, and a position among its operands.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirOpOperand {
    context: u64,
    operation: u64,
    position: u32,
}

/// The symbols of an operation such as a module. It follows every edit, and holds no memory.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirSymbolTable {
    context: u64,
    id: u64,
}

/// A type. Its context owns it.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirType {
    context: u64,
    id: u64,
}

/// A constant. Its context owns it.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirAttribute {
    context: u64,
    id: u64,
}

/// A string that its context owns.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirIdentifier {
    context: u64,
    id: u64,
}

/// A list of passes. The caller owns it.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirPassManager {
    context: u64,
    id: u64,
}

/// A parsed directive. The caller owns it.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct AccirDirective {
    context: u64,
    id: u64,
}

/// What C holds for a part of a session.
pub trait Handle: Copy + Default + Eq + std::hash::Hash + Send + 'static {
    /// What it is inside the session.
    type Core: Copy;

    /// The handle for `core` in `session`.
    fn new(session: Id, core: Self::Core) -> Self;

    /// The number of its session.
    fn session(self) -> Id;

    /// What it is there.
    fn core(self) -> Self::Core;

    /// Whether it stands for nothing.
    fn is_null(self) -> bool {
        self.session().0 == 0
    }

    /// What it is in `session`, unless it is null or belongs to another.
    fn core_in(self, session: Id) -> Result<Self::Core> {
        match self.session() {
            own if own == session => Ok(self.core()),
            Id(0) => Err(crate::Error::Null),
            _ => Err(crate::Error::Foreign),
        }
    }
}

impl Handle for AccirContext {
    type Core = ();

    fn new(session: Id, (): ()) -> Self {
        Self { context: session.0 }
    }

    fn session(self) -> Id {
        Id(self.context)
    }

    fn core(self) {}
}

impl Handle for AccirLocation {
    type Core = ir::Location;

    fn new(session: Id, ir::Location { file, line, column }: ir::Location) -> Self {
        Self { context: session.0, file: file.to_raw(), line, column }
    }

    fn session(self) -> Id {
        Id(self.context)
    }

    fn core(self) -> ir::Location {
        ir::Location { file: RawHandle::from_raw(self.file), line: self.line, column: self.column }
    }
}

impl Handle for AccirOpOperand {
    type Core = ir::Use;

    fn new(session: Id, ir::Use { operation, index }: ir::Use) -> Self {
        Self { context: session.0, operation: operation.to_raw(), position: index }
    }

    fn session(self) -> Id {
        Id(self.context)
    }

    fn core(self) -> ir::Use {
        ir::Use { operation: RawHandle::from_raw(self.operation), index: self.position }
    }
}

impl RawHandle for Id {
    fn to_raw(self) -> u64 {
        self.0
    }

    fn from_raw(raw: u64) -> Self {
        Self(raw)
    }
}

macro_rules! numbered {
    ($($handle:ident: $core:ty,)*) => {
        $(impl Handle for $handle {
            type Core = $core;

            fn new(session: Id, core: $core) -> Self {
                Self { context: session.0, id: core.to_raw() }
            }

            fn session(self) -> Id {
                Id(self.context)
            }

            fn core(self) -> $core {
                RawHandle::from_raw(self.id)
            }
        })*

        outputs!(AccirContext: (), AccirLocation: ir::Location, AccirOpOperand: ir::Use, $($handle: $core),*);
    };
}

macro_rules! outputs {
    ($($handle:ident: $core:ty),*) => {$(
        impl Output<$core> for $handle {
            fn of(outcome: Option<(Id, $core)>) -> Self {
                outcome.map_or_else(Self::default, |(session, core)| Self::new(session, core))
            }
        }

        impl Output<Option<$core>> for $handle {
            fn of(outcome: Option<(Id, Option<$core>)>) -> Self {
                Self::of(outcome.and_then(|(session, core)| Some((session, core?))))
            }
        }
    )*};
}

numbered! {
    AccirModule: ir::Operation,
    AccirOperation: ir::Operation,
    AccirSymbolTable: ir::Operation,
    AccirRegion: ir::Region,
    AccirBlock: ir::Block,
    AccirValue: ir::Value,
    AccirType: ir::Type,
    AccirAttribute: ir::Attribute,
    AccirIdentifier: ir::Text,
    AccirPassManager: Id,
    AccirDirective: Id,
}
