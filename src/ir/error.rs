//! Why a request to read or edit the IR was refused.

use std::fmt;

/// The outcome of reading or editing the IR.
pub type Result<T> = std::result::Result<T, Error>;

/// A request that was refused, and that left the IR as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The operation has been erased, or never existed.
    StaleOperation,
    /// The block has been erased, or never existed.
    StaleBlock,
    /// The region has been erased, or never existed.
    StaleRegion,
    /// The value has been erased, or never existed.
    StaleValue,
    /// What was to be erased is still used.
    InUse,
    /// The request needs a parent that the operation or block doesn't have.
    Detached,
    /// An operation or block would end up inside itself.
    Cycle,
    /// There is no operand, result, argument, successor or region at that position.
    OutOfRange,
    /// The block doesn't end in a terminator.
    NoTerminator,
    /// The operation defines no symbol.
    NotASymbol,
    /// The operation holds no symbol table.
    NotASymbolTable,
    /// The symbol table already has that name.
    DuplicateSymbol,
    /// The operations are not in one block.
    DifferentBlocks,
    /// An attribute's name is empty, which MLIR cannot read.
    EmptyName,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::StaleOperation => "the operation does not exist",
            Self::StaleBlock => "the block does not exist",
            Self::StaleRegion => "the region does not exist",
            Self::StaleValue => "the value does not exist",
            Self::InUse => "cannot erase what is still in use",
            Self::Detached => "the operation or block has no parent",
            Self::Cycle => "cannot move an operation or block into itself",
            Self::OutOfRange => "the position is out of range",
            Self::NoTerminator => "the block has no terminator",
            Self::NotASymbol => "the operation defines no symbol",
            Self::NotASymbolTable => "the operation holds no symbol table",
            Self::DuplicateSymbol => "the symbol is already defined",
            Self::DifferentBlocks => "the operations are not in one block",
            Self::EmptyName => "an attribute needs a name",
        })
    }
}

impl std::error::Error for Error {}
