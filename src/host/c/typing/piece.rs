//! The bits that each value of an initializer covers, and which values later ones override.

use std::collections::BTreeMap;
use std::ops::Range;

use super::*;

/// A subobject.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub ty: Type,
    pub offset: u64,
    pub bit_field: Option<BitField>,
}

/// Bits that get a part, or with none go back to zero.
#[derive(Clone)]
pub(super) struct Piece {
    pub bits: Range<u64>,
    pub part: Option<Part>,
}

impl Checker<'_> {
    pub(super) fn bits(&self, slot: Slot) -> Range<u64> {
        let start = slot.offset * 8 + slot.bit_field.map_or(0, |field| field.shift.into());
        let size = self.ast.types.size(slot.ty).filter(|_| !slot.ty.is_error()).unwrap_or(0);
        start..start.saturating_add(slot.bit_field.map_or(size * 8, |field| field.width.into()))
    }

    pub(super) fn piece(&self, slot: Slot, value: ExpressionId) -> Piece {
        let Slot { ty, offset, bit_field } = slot;
        Piece {
            bits: self.bits(slot),
            part: Some(Part { offset, bit_field, ty: self.ast.types.value_type(ty), value }),
        }
    }

    /// What is left of `pieces`, in order, when each replaces those before it that it overlaps. As
    /// in gcc, a string keeps its other characters, but a struct value is lost whole.
    pub(super) fn surviving(&mut self, pieces: Vec<Piece>) -> Vec<Piece> {
        let mut kept = BTreeMap::<u64, Piece>::new();
        for piece in pieces {
            while let Some((&start, earlier)) = kept.range(..piece.bits.end).next_back()
                && earlier.bits.end > piece.bits.start
            {
                let is_covered = piece.bits.start <= start && earlier.bits.end <= piece.bits.end;
                if let Some(Piece { part: Some(part), .. }) =
                    kept.remove(&start).filter(|_| !is_covered)
                {
                    kept.extend(
                        self.characters(part).into_iter().map(|piece| (piece.bits.start, piece)),
                    );
                }
            }
            if piece.part.is_some() {
                kept.insert(piece.bits.start, piece);
            }
        }
        kept.into_values().collect()
    }

    /// A piece for each element of `part`, if it is a string.
    fn characters(&mut self, part: Part) -> Vec<Piece> {
        let types = &self.ast.types;
        let (ExpressionKind::String(literal), Some(ty)) =
            (self.ast[part.value].kind, types.element(part.ty))
        else {
            return Vec::new();
        };
        let (width, size) = (types.size(ty).unwrap_or(1), types.size(part.ty).unwrap_or(0));
        let bytes = self.ast[self.ast[literal].bytes][..size as usize].to_vec();
        let character = |(index, bytes): (u64, &[u8])| {
            let code = bytes.iter().rev().fold(0, |code, &byte| code << 8 | u64::from(byte));
            let code = self.integer(code, Type::SIZE, self.span(part.value));
            let value = self.convert(code, ty);
            self.piece(Slot { ty, offset: part.offset + index * width, bit_field: None }, value)
        };
        (0..).zip(bytes.chunks(width as usize)).map(character).collect()
    }
}
