//! The `loop` construct.

use smallvec::SmallVec;

use super::clauses::{Operands, Share, device_type};
use super::data::results;
use super::iteration::Iteration;
use super::place::{Amount, Place, Ranges};
use super::values::INDEX;
use super::{Emitter, Host};
use crate::code::RegionKind;
use crate::dialect::acc::{self, Combined, DeviceType, Keyed};
use crate::directive::{DataAction, Device, DirectiveKind, LoopMode};
use crate::ir::{Type, Value};
use crate::sema::{Construct, ConstructId, Scalar};

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// Emits a loop, alone or as the body of a combined construct that has `captured` some bounds.
    pub(super) fn loop_construct(&mut self, id: ConstructId, captured: &[(usize, Ranges)]) {
        let construct = &self.program[id];
        let Some(nest) = &construct.nest else { return };
        let mut operands = self.operands(construct, Share::Loop);
        for (index, ranges) in captured {
            let ranges = ranges
                .iter()
                .map(|range| range.map(|copy| Amount::Value(self.code().load(copy, Type::I64))))
                .collect();
            let item = &construct.items[*index];
            operands.places[*index] =
                Place { address: self.base(item).0, ..self.bounded(item, ranges) };
        }
        let (induction, iterations) = self.iterations(&nest.counted);
        let privates = self.privatize(construct, &operands.places, Share::Loop, &[]);
        let op = acc::Loop {
            private: results(&privates, |action| action == DataAction::Private),
            reduction: results(&privates, |action| action != DataAction::Private),
            ..self.loop_op(construct, operands, induction, &iterations)
        };
        let op = op.build(self.code());

        let types =
            SmallVec::<[_; 4]>::from_elem(self.code().scalar_type(induction), iterations.len());
        let kind =
            if iterations.is_empty() { RegionKind::UnstructuredLoop } else { RegionKind::Loop };
        let variables = self.open(op, 0, &types, kind);
        self.bind_all(id, &privates);
        for (iteration, variable) in iterations.iter().zip(variables) {
            self.bind_loop_variable(id, iteration, induction, variable);
        }
        match nest.counted.len().checked_sub(1) {
            Some(innermost) => self.host.iteration(nest.loops[innermost].statement, nest.body),
            None => self.host.body(nest.body),
        }
        self.close(construct, true);
        if !construct.kind().is_combined() {
            self.forget(id);
        }
    }

    fn loop_op(
        &mut self,
        construct: &Construct,
        operands: Operands,
        induction: Scalar,
        iterations: &[Iteration],
    ) -> acc::Loop {
        let Operands { gang, worker, vector, collapse, tile, .. } = operands;
        let mut op = acc::Loop {
            lower_bounds: iterations.iter().map(|iteration| iteration.lower).collect(),
            upper_bounds: iterations.iter().map(|iteration| iteration.upper).collect(),
            steps: iterations.iter().map(|iteration| iteration.step).collect(),
            inclusive: iterations.iter().map(|iteration| iteration.is_inclusive).collect(),
            collapse,
            gang,
            worker,
            vector,
            tile: self.tile_sizes(&tile, induction, iterations.len()),
            combined: match construct.kind() {
                DirectiveKind::ParallelLoop => Some(Combined::Parallel),
                DirectiveKind::SerialLoop => Some(Combined::Serial),
                DirectiveKind::KernelsLoop => Some(Combined::Kernels),
                _ => None,
            },
            unstructured: iterations.is_empty(),
            ..acc::Loop::default()
        };
        self.add_modes(construct, &mut op);
        op
    }

    /// Upstream's tiling needs a variable for each general size, and no size wider than those.
    fn tile_sizes(
        &mut self,
        tile: &Keyed<Vec<Amount>>,
        induction: Scalar,
        variables: usize,
    ) -> Keyed<Vec<Value>> {
        let fitting = tile
            .iter()
            .filter(|(device, sizes)| *device != DeviceType::None || sizes.len() <= variables);
        fitting
            .map(|(device, sizes)| {
                let size = |&size| match size {
                    Amount::Constant(size) => self.constant(induction, size),
                    Amount::Value(size) => self.code().convert(size, INDEX, induction),
                };
                (device, sizes.iter().map(size).collect())
            })
            .collect()
    }

    /// A device type has a mode of its own if it names one, or cannot take over the general one.
    fn add_modes(&self, construct: &Construct, op: &mut acc::Loop) {
        let general = self.program.schedule(self.info, construct, Device::General).mode;
        for device in construct.directive().devices().iter() {
            let schedule = self.program.schedule(self.info, construct, device);
            let is_named =
                schedule.mode_clause.is_some_and(|clause| clause.devices.contains(device));
            let devices = match schedule.mode {
                _ if device != Device::General && !is_named && schedule.mode == general => continue,
                LoopMode::Seq => &mut op.seq,
                LoopMode::Auto => &mut op.auto,
                LoopMode::Independent => &mut op.independent,
            };
            devices.insert(device_type(device), ());
        }
    }
}
