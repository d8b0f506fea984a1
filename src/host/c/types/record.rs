//! Structs and unions, laid out as gcc lays them out.

use super::*;
use crate::host::c::arena::{Arena, Pool};
use crate::source::{Span, Symbol};

/// A struct or a union.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// The tag; may be empty.
    pub tag: Symbol,
    /// The first typedef name of a record with no tag; may be empty.
    pub typedef_name: Symbol,
    /// Whether it is a union.
    pub is_union: bool,
    /// Whether, as a parameter, this union takes an argument of any member's type.
    pub is_transparent: bool,
    /// Whether a member, at any depth, is `const`.
    pub has_const_member: bool,
    /// The members in order, with unnamed bit-fields but without those of width zero.
    pub fields: List<Field>,
}

/// A member of a struct or a union.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The name; empty for an anonymous struct or union, and for a bit-field that only pads.
    pub name: Symbol,
    /// The declared type.
    pub ty: Type,
    /// Where it is declared.
    pub span: Span,
    /// Its first byte in the record.
    pub offset: u64,
    /// Its alignment in the record, which packing can make less than its type's.
    pub alignment: u32,
    /// Its bits from `offset`, if it is a bit-field.
    pub bit_field: Option<BitField>,
}

/// The bits of a bit-field, counted from the least significant bit of its first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    /// How many bits come before it; less than eight.
    pub shift: u8,
    /// How many bits it has.
    pub width: u8,
}

impl Field {
    /// Whether this is a bit-field with no name, which initializers pass over.
    pub fn is_padding(&self) -> bool {
        self.name == Symbol::EMPTY && self.bit_field.is_some()
    }
}

/// A member as it is declared, before layout.
#[derive(Clone, Copy)]
pub(in crate::host::c) struct Member {
    pub name: Symbol,
    pub ty: Type,
    pub span: Span,
    pub width: Option<u8>,
    pub alignment: Option<u32>,
    pub is_packed: bool,
}

/// What attributes and `#pragma pack` ask of a whole record.
#[derive(Clone, Copy, Default)]
pub(in crate::host::c) struct Packing {
    pub is_packed: bool,
    pub alignment: Option<u32>,
    pub largest_member_alignment: Option<u32>,
}

impl Types {
    /// The members of `record`, in order.
    pub fn fields(&self, record: RecordId) -> impl DoubleEndedIterator<Item = FieldId> + use<> {
        self[record].fields.range().map(FieldId::new)
    }

    /// The fields that lead to the member `name`: any anonymous ones, and then the member itself.
    pub fn path_to(&self, record: RecordId, name: Symbol) -> impl Iterator<Item = FieldId> {
        let step = move |record| self.members.get(&(record, name)).copied();
        std::iter::successors(step(record), move |&field| match self[field].name {
            Symbol::EMPTY => step(self.record(self[field].ty)?),
            _ => None,
        })
    }

    /// The named members of `record` in order, with those of its anonymous members.
    pub fn named_fields(&self, record: RecordId) -> Vec<FieldId> {
        let mut named = Vec::new();
        let mut waiting: Vec<_> = self.fields(record).rev().collect();
        while let Some(field) = waiting.pop() {
            match (self[field].name, self.record(self[field].ty)) {
                (Symbol::EMPTY, Some(inner)) => waiting.extend(self.fields(inner).rev()),
                (Symbol::EMPTY, None) => {}
                _ => named.push(field),
            }
        }
        named
    }

    /// Whether an object of type `ty` is `const` in whole or in part.
    pub fn has_const_part(&self, mut ty: Type) -> bool {
        while let Some(element) = self.element(ty) {
            ty = element;
        }
        ty.is_const() || self.record(ty).is_some_and(|record| self[record].has_const_member)
    }

    /// A new, incomplete struct or union.
    pub(in crate::host::c) fn declare_record(&mut self, tag: Symbol, is_union: bool) -> Type {
        let record = self.add(Record {
            tag,
            typedef_name: Symbol::EMPTY,
            is_union,
            is_transparent: false,
            has_const_member: false,
            fields: List::EMPTY,
        });
        self.push(TypeKind::Record(record))
    }

    /// Lays out the record `ty`, unless it would be larger than [`LARGEST_OBJECT`].
    pub(in crate::host::c) fn complete_record(
        &mut self,
        ty: Type,
        members: &[Member],
        packing: Packing,
    ) -> Option<()> {
        let record = self.record(ty)?;
        let mut fields = Vec::with_capacity(members.len());
        let (mut end, mut alignment) = (0, packing.alignment.map_or(1, u64::from));
        for member in members {
            let free = if self[record].is_union { 0 } else { end };
            let (start, member_alignment) = self.place(member, free, packing);
            let size = self.size(member.ty).unwrap_or(0);
            end = start.checked_add(member.width.map_or(size * 8, u64::from))?.max(end);
            if end / 8 > LARGEST_OBJECT {
                return None;
            }
            let only_pads = member.name == Symbol::EMPTY && member.width.is_some();
            if !only_pads || self.target.unnamed_bit_fields_align {
                alignment = alignment.max(member_alignment);
            }
            if member.width != Some(0) {
                let Member { name, ty, span, width, .. } = *member;
                let bit_field = width.map(|width| BitField { shift: (start % 8) as u8, width });
                let (offset, alignment) = (start / 8, member_alignment as u32);
                fields.push(Field { name, ty, span, offset, alignment, bit_field });
            }
        }
        self[record].has_const_member = fields.iter().any(|field| self.has_const_part(field.ty));
        self[record].fields = self.list(fields);
        let entry = &mut self.entries[ty.index()];
        entry.size = Some(end.div_ceil(8).next_multiple_of(alignment));
        entry.alignment = alignment as u32;
        Some(())
    }

    /// Makes the members of `record` known by name, and returns the first two that share one.
    pub(in crate::host::c) fn index_members(&mut self, record: RecordId) -> Option<[FieldId; 2]> {
        let mut clash = None;
        for field in self.fields(record) {
            let is_named = self[field].name != Symbol::EMPTY;
            let anonymous = self.record(self[field].ty).filter(|_| !is_named);
            let inner = anonymous.map(|inner| self.named_fields(inner)).unwrap_or_default();
            for named in inner.into_iter().chain(is_named.then_some(field)) {
                if let Some(first) = self.members.insert((record, self[named].name), field) {
                    clash.get_or_insert([first, named]);
                }
            }
        }
        clash
    }

    /// The first bit of `member` when bits from `free` on are unused, and its alignment in bytes.
    fn place(&self, member: &Member, free: u64, packing: Packing) -> (u64, u64) {
        let natural = self.alignment(member.ty);
        let is_packed = member.is_packed || packing.is_packed;
        let limit = packing.largest_member_alignment.map(u64::from);
        let limited = |alignment: u64| limit.map_or(alignment, |limit| alignment.min(limit));
        let asked = member.alignment.map(u64::from);
        let alignment = limited(if is_packed { 1 } else { natural }.max(asked.unwrap_or(1)));
        match member.width.map(u64::from) {
            None => (free.next_multiple_of(alignment * 8), alignment),
            // A zero width closes the current unit, however the record is packed.
            Some(0) => (free.next_multiple_of(natural.max(alignment) * 8), natural),
            Some(width) => {
                let start = free.next_multiple_of(asked.map_or(1, |asked| limited(asked) * 8));
                let unit = self.size(member.ty).unwrap_or(1) * 8;
                let straddles = start % (natural * 8) + width > unit;
                let moves = straddles && !is_packed && limit.is_none();
                // Under `#pragma pack`, gcc lets even a packed bit-field's type align the record.
                let alignment = alignment.max(limit.map_or(1, |_| limited(natural)));
                (if moves { start.next_multiple_of(natural * 8) } else { start }, alignment)
            }
        }
    }
}
