//! Storage for a private section, and loops over a section's elements, inside a recipe.

use super::values::INDEX;
use super::{Emitter, Host};
use crate::code::RegionKind;
use crate::dialect::{acc, scf};
use crate::ir::{Type, Value};
use crate::sema::{self, Dimension, Operator};

/// One dimension of a section, as a recipe's arguments give it.
#[derive(Clone, Copy)]
pub struct Axis {
    pub lower: Value,
    pub extent: Value,
    /// What an index counts.
    pub unit: Type,
    /// How many of those one step is, if not one.
    pub scale: Option<Value>,
    /// Whether the dimension starts at a pointer that the outer one selects.
    pub is_row: bool,
}

/// The addresses of one element in two pieces of storage, and its place in the order of all.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub addresses: [Value; 2],
    ordinal: Option<Value>,
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// Reads a recipe's bounds, which come innermost first, into axes, outermost first.
    pub(super) fn axes(
        &mut self,
        dimensions: &[Dimension],
        element: sema::Type,
        bounds: &[Value],
    ) -> Vec<Axis> {
        let is_strided = self.is_strided(dimensions);
        let axis = |(index, &bounds): (usize, &Value)| {
            let unit =
                if is_strided { Type::I8 } else { self.var_type(&dimensions[index..], element) };
            let mut get = |kind| {
                let part = acc::GetBound { kind, bounds, ..Default::default() }.value(self.code());
                self.code().resize_int(part, Type::I64, true)
            };
            let (lower, extent) =
                (get(acc::GetBoundKind::LowerBound), get(acc::GetBoundKind::Extent));
            let scale = is_strided.then(|| get(acc::GetBoundKind::Stride));
            Axis {
                lower,
                extent,
                unit,
                scale,
                is_row: index > 0 && self.is_row(&dimensions[index]),
            }
        };
        bounds.iter().rev().enumerate().map(axis).collect()
    }

    /// New storage for a section, less its lower bound, with each table pointing at new rows.
    pub(super) fn allocate_section(&mut self, axes: &[Axis], alignment: u64) -> Value {
        let Some(&outermost) = axes.first() else { return Value::default() };
        let storage = self.allocate(outermost, outermost.extent, alignment);
        let base = self.shifted(outermost, storage);
        for (depth, &row) in axes.iter().enumerate().filter(|(_, axis)| axis.is_row) {
            let count = axes[..depth].iter().fold(row.extent, |count, outer| {
                self.index_operation(Operator::MULTIPLY, count, outer.extent)
            });
            let pool = self.allocate(row, count, alignment);
            let ordinal = Some(self.constant(INDEX, 0));
            self.visit(
                &axes[..depth],
                Cursor { addresses: [base; 2], ordinal },
                &mut |emitter, cursor| {
                    let first = emitter.index_operation(
                        Operator::MULTIPLY,
                        cursor.ordinal.unwrap_or_default(),
                        row.extent,
                    );
                    let storage = emitter.step(row, pool, first);
                    let row_base = emitter.shifted(row, storage);
                    emitter.code().store(row_base, cursor.addresses[0]);
                },
            );
        }
        base
    }

    /// Emits `body` in a loop over each axis, with the addresses of one element in both `bases`.
    pub(super) fn for_each_element(
        &mut self,
        axes: &[Axis],
        bases: [Value; 2],
        body: &mut dyn FnMut(&mut Self, [Value; 2]),
    ) {
        self.visit(axes, Cursor { addresses: bases, ordinal: None }, &mut |emitter, cursor| {
            body(emitter, cursor.addresses)
        });
    }

    fn visit(&mut self, axes: &[Axis], cursor: Cursor, body: &mut dyn FnMut(&mut Self, Cursor)) {
        let Some((&axis, inner)) = axes.split_first() else { return body(self, cursor) };
        let starts = map_pair(cursor.addresses, |address| {
            if axis.is_row { self.code().load(address, Type::PTR) } else { address }
        });
        let (upper, step) =
            (self.index_operation(Operator::ADD, axis.lower, axis.extent), self.constant(INDEX, 1));
        let repeat =
            scf::For { lower_bound: axis.lower, upper_bound: upper, step, ..Default::default() }
                .build(self.code());
        let index = self.open(repeat, 0, &[Type::I64], RegionKind::Plain)[0];
        let addresses = map_pair(starts, |start| self.step(axis, start, index));
        let ordinal = cursor.ordinal.map(|outer| {
            let before = self.index_operation(Operator::MULTIPLY, outer, axis.extent);
            let within = self.index_operation(Operator::Subtract, index, axis.lower);
            self.index_operation(Operator::ADD, before, within)
        });
        crate::stack::grow(|| self.visit(inner, Cursor { addresses, ordinal }, body));
        self.code().close(|code| scf::Yield::default().build(code));
    }

    fn allocate(&mut self, axis: Axis, count: Value, alignment: u64) -> Value {
        let units = self.scaled(axis, count);
        let alignment = alignment.max(self.code().align_of(axis.unit));
        self.code().allocate(axis.unit, units, alignment)
    }

    /// The address at which `storage` is the element at the lower bound.
    fn shifted(&mut self, axis: Axis, storage: Value) -> Value {
        let back = self.code().negate(axis.lower, INDEX);
        self.step(axis, storage, back)
    }

    fn step(&mut self, axis: Axis, base: Value, index: Value) -> Value {
        let units = self.scaled(axis, index);
        self.code().offset(base, axis.unit, units)
    }

    fn scaled(&mut self, axis: Axis, count: Value) -> Value {
        axis.scale.map_or(count, |scale| self.index_operation(Operator::MULTIPLY, count, scale))
    }
}

/// Maps both addresses, but only once if they are the same.
pub fn map_pair([first, second]: [Value; 2], mut map: impl FnMut(Value) -> Value) -> [Value; 2] {
    let mapped = map(first);
    [mapped, if first == second { mapped } else { map(second) }]
}
