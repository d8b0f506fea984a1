//! Loops. Each level counts its trips in an `scf.for`, so that no bound can overflow.
//!
//! A gang takes its share of the outermost level and the whole of the others, which is one of the
//! schedules that `collapse` and `tile` allow.

use super::abi::Function;
use super::gangs::{GangLoop, Schedule};
use super::{Pass, Step};
use crate::dialect::acc;
use crate::dialect::arith::BinaryKind::{AddI, DivUI, MaxSI, MinSI, MulI, SubI};
use crate::dialect::arith::IntegerPredicate;
use crate::ir::{Operation, Type, Value};
use crate::stack;

/// One induction variable, with its numbers as `i64`s.
#[derive(Clone, Copy)]
struct Level {
    ty: Type,
    lower: Value,
    step: Value,
    trips: Value,
}

impl Pass {
    pub(super) fn loop_construct(&mut self, operation: Operation, op: &acc::Loop) -> Step {
        let levels = (0..op.steps.len()).map(|index| self.level(op, index));
        let levels = levels.collect::<Step<Vec<_>>>()?;
        let gang_loop = self.function.gangs.gang_loop(operation);
        self.with_privates([&op.private, &op.firstprivate, &op.reduction], |pass| {
            let Some(GangLoop { dimension, is_divisible }) = gang_loop else {
                return pass.nest(operation, &levels, None, Vec::new());
            };
            let dimension = pass.number(dimension as i64);
            let gang = pass.call(Function::GangIndex, &[dimension]);
            let Some(outermost) = levels.first().filter(|_| is_divisible) else {
                let zero = pass.number(0);
                let is_first = pass.builder.cmpi(IntegerPredicate::Eq, gang, zero);
                return pass
                    .when(Some(is_first), |pass| pass.nest(operation, &levels, None, Vec::new()));
            };
            let gangs = pass.call(Function::GangCount, &[dimension]);
            pass.share(outermost.trips, [gang, gangs], Schedule::of(op).chunk(), |pass, range| {
                pass.nest(operation, &levels, Some(range), Vec::new())
            })
        })
    }

    fn level(&mut self, op: &acc::Loop, index: usize) -> Step<Level> {
        let ty = self.builder.type_of(op.steps[index]);
        if self.constant(op.steps[index]).is_none_or(|step| step <= 0) {
            return Err("its step is not a positive constant".into());
        }
        let bounds = [op.lower_bounds[index], op.upper_bounds[index], op.steps[index]];
        let [lower, upper, step] = bounds.map(|value| self.widen(value));
        let (zero, one) = (self.number(0), self.number(1));
        let distance = self.binary(SubI, upper, lower);
        let (predicate, last) = match op.inclusive.get(index) {
            Some(true) => (IntegerPredicate::Sle, distance),
            _ => (IntegerPredicate::Slt, self.binary(SubI, distance, one)),
        };
        let enters = self.builder.cmpi(predicate, lower, upper);
        let later_trips = self.binary(DivUI, last, step);
        let trips = self.binary(AddI, later_trips, one);
        Ok(Level { ty, lower, step, trips: self.builder.select(enters, trips, zero) })
    }

    /// Writes `body` for each range of trips that falls to one gang. The gangs take chunks in
    /// turn, and if no size is given there is one chunk for each.
    fn share(
        &mut self,
        trips: Value,
        [gang, gangs]: [Value; 2],
        given: Option<Value>,
        body: impl FnOnce(&mut Self, [Value; 2]) -> Step,
    ) -> Step {
        let (zero, one) = (self.number(0), self.number(1));
        let padded = self.binary(AddI, trips, gangs);
        let padded = self.binary(SubI, padded, one);
        let mut chunk = self.binary(DivUI, padded, gangs);
        if let Some(given) = given {
            let given = self.widen(given);
            let is_size = self.builder.cmpi(IntegerPredicate::Sgt, given, zero);
            let size = self.binary(MinSI, given, trips);
            chunk = self.builder.select(is_size, size, chunk);
        }
        let chunk = self.binary(MaxSI, chunk, one);
        let (first, round) = (self.binary(MulI, gang, chunk), self.binary(MulI, gangs, chunk));
        self.repeat([first, trips, round], |pass, start| {
            let end = pass.binary(AddI, start, chunk);
            let end = pass.binary(MinSI, end, trips);
            body(pass, [start, end])
        })
    }

    /// Writes a loop for each of `levels` around the body. The first may be limited to a `range`.
    fn nest(
        &mut self,
        operation: Operation,
        levels: &[Level],
        range: Option<[Value; 2]>,
        mut variables: Vec<Value>,
    ) -> Step {
        let Some((&level, inner)) = levels.split_first() else {
            return self.inline(operation, &variables).map(drop);
        };
        let [start, end] = range.unwrap_or([self.number(0), level.trips]);
        let one = self.number(1);
        self.repeat([start, end, one], |pass, trip| {
            let distance = pass.binary(MulI, trip, level.step);
            let value = pass.binary(AddI, level.lower, distance);
            variables.push(pass.builder.resize_int(value, level.ty, true));
            stack::grow(|| pass.nest(operation, inner, None, variables))
        })
    }
}
