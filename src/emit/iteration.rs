//! The iteration space of a counted loop, and the value of its variable in each iteration.

use smallvec::SmallVec;

use super::values::{INDEX, UNSIGNED};
use super::{Binding, Emitter, Host};
use crate::code::Relation;
use crate::ir::{Type, Value};
use crate::sema::{
    Comparison, ConstructId, CountedLoop, Expression, LoopControl, Operator, Scalar, TypeKind,
};

/// One level of an `acc.loop`.
pub struct Iteration {
    counted: CountedLoop,
    pub lower: Value,
    pub upper: Value,
    pub step: Value,
    pub is_inclusive: bool,
    /// If the induction variable only counts trips: the first value, and how far each trip goes.
    progression: Option<(Value, Value)>,
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    /// Evaluates the headers of a nest, and gives the type of its induction variables too.
    pub(super) fn iterations(
        &mut self,
        nest: &[CountedLoop],
    ) -> (Scalar, SmallVec<[Iteration; 2]>) {
        let bits =
            nest.iter().map(|counted| self.direct_width(counted).unwrap_or(64)).max().unwrap_or(64);
        let induction = Scalar::Integer { bits, signed: true };
        let iteration = |counted: &CountedLoop| match self.direct_width(counted) {
            Some(_) => self.direct(*counted, induction),
            None if counted.control.comparison == Comparison::Through => self.through(*counted),
            None => self.by_trip_count(*counted),
        };
        (induction, nest.iter().map(iteration).collect())
    }

    /// The width in which the loop's own variable can be the induction variable, if it can.
    fn direct_width(&self, counted: &CountedLoop) -> Option<u8> {
        let step = counted.constant_step.filter(|&step| step > 0)?;
        match [counted.start, counted.control.bound]
            .map(|expression| self.scalar(self.info.type_of(expression)))
        {
            [Scalar::Integer { signed: true, .. }, Scalar::Integer { signed: true, bits }] => {
                Some(if step > i32::MAX.into() { 64 } else { bits.max(32) })
            }
            _ => None,
        }
    }

    fn direct(&mut self, counted: CountedLoop, induction: Scalar) -> Iteration {
        Iteration {
            counted,
            lower: self.converted(counted.start, induction),
            upper: self.converted(counted.control.bound, induction),
            step: self.constant(induction, counted.constant_step.unwrap_or(1)),
            is_inclusive: is_inclusive(&counted),
            progression: None,
        }
    }

    fn through(&mut self, counted: CountedLoop) -> Iteration {
        let (first, trips, change) = self.count_through(counted.start, counted.control);
        // The step has its own sign.
        self.counting(CountedLoop { ascends: true, ..counted }, trips, (first, change))
    }

    /// A level whose induction variable only counts the trips, from zero.
    fn counting(
        &mut self,
        counted: CountedLoop,
        trips: Value,
        progression: (Value, Value),
    ) -> Iteration {
        Iteration {
            counted,
            lower: self.constant(INDEX, 0),
            upper: trips,
            step: self.constant(INDEX, 1),
            is_inclusive: false,
            progression: Some(progression),
        }
    }

    pub(super) fn count_through(
        &mut self,
        start: Expression,
        control: LoopControl,
    ) -> (Value, Value, Value) {
        let first = self.host.value(start);
        let start = self.as_scalar(first, self.info.type_of(start), INDEX);
        let bound = self.converted(control.bound, INDEX);
        let (zero, one) = (self.constant(INDEX, 0), self.constant(INDEX, 1));
        let step = control.step.map_or(one, |step| self.converted(step, INDEX));
        let distance = self.index_operation(Operator::Subtract, bound, start);
        let mut trips = self.index_operation(Operator::ADD, distance, step);
        if step != one {
            trips = self.index_operation(Operator::Divide, trips, step);
        }
        (first, self.index_operation(Operator::MAX, trips, zero), step)
    }

    fn by_trip_count(&mut self, counted: CountedLoop) -> Iteration {
        let variable_type = self.info.type_of(counted.start);
        let compared = match (counted.control.comparison, self.scalar(variable_type)) {
            // On its way to the bound it may wrap, which it does in its own width.
            (Comparison::NotEqual, own @ Scalar::Integer { signed: false, .. }) => own,
            _ => self.scalar(self.info.type_of(counted.control.bound)),
        };
        let first = self.host.value(counted.start);
        let start = self.as_scalar(first, variable_type, compared);
        let bound = self.converted(counted.control.bound, compared);
        let mut stride = self.stride(&counted);
        if let TypeKind::Pointer(element) = self.info.type_kind(variable_type) {
            let size = self.size(element);
            let size = self.materialize(size);
            stride = self.code().binary(Operator::MULTIPLY, UNSIGNED, stride, size);
        }
        let (low, high) = if counted.ascends { (start, bound) } else { (bound, start) };
        let trips = self.trip_count(&counted, compared, [low, high], stride);
        self.counting(counted, trips, (first, stride))
    }

    /// How far each trip takes the variable towards its bound, as an unsigned `i64`.
    fn stride(&mut self, counted: &CountedLoop) -> Value {
        let Some(step) = counted.control.step.filter(|_| counted.constant_step.is_none()) else {
            return self.constant(UNSIGNED, counted.constant_step.unwrap_or(1).wrapping_abs());
        };
        let scalar = self.scalar(self.info.type_of(step));
        let mut amount = self.converted(step, scalar);
        if counted.ascends == counted.control.subtracts {
            amount = self.code().negate(amount, scalar);
        }
        // A loop that makes no trip may have a step of zero, which must not be divided by.
        let amount = self.code().convert(amount, scalar, UNSIGNED);
        let one = self.constant(UNSIGNED, 1);
        self.code().binary(Operator::MAX, UNSIGNED, amount, one)
    }

    fn trip_count(
        &mut self,
        counted: &CountedLoop,
        compared: Scalar,
        [low, high]: [Value; 2],
        stride: Value,
    ) -> Value {
        let (zero, one) = (self.constant(UNSIGNED, 0), self.constant(UNSIGNED, 1));
        // The distance is exact when it is read with no sign, even where `!=` lets the variable wrap.
        let unsigned = match compared {
            Scalar::Integer { bits, .. } => Scalar::Integer { bits, signed: false },
            other => other,
        };
        let relation = match counted.control.comparison {
            Comparison::NotEqual if compared == unsigned => Relation::NotEqual,
            _ if is_inclusive(counted) => Relation::LessOrEqual,
            _ => Relation::Less,
        };
        let code = self.code();
        let enters = code.compare(relation, compared, low, high);
        let distance = code.binary(Operator::Subtract, unsigned, high, low);
        let mut trips = code.convert(distance, unsigned, UNSIGNED);
        if stride != one {
            // Rounding up in one step could overflow.
            if !is_inclusive(counted) {
                trips = code.binary(Operator::Subtract, UNSIGNED, trips, one);
            }
            trips = code.binary(Operator::Divide, UNSIGNED, trips, stride);
        }
        if stride != one || is_inclusive(counted) {
            trips = code.binary(Operator::ADD, UNSIGNED, trips, one);
        }
        code.select(enters, trips, zero)
    }

    /// Gives the source's variable its value for the iteration that `variable` stands for.
    pub(super) fn bind_loop_variable(
        &mut self,
        id: ConstructId,
        iteration: &Iteration,
        induction: Scalar,
        variable: Value,
    ) {
        let ty = self.info.type_of(iteration.counted.start);
        let value = match iteration.progression {
            None => self.as_type(variable, induction, ty),
            Some((first, stride)) => {
                let is_unit = stride == self.code().index(1);
                let distance = if is_unit {
                    variable
                } else {
                    self.index_operation(Operator::MULTIPLY, variable, stride)
                };
                let change = if iteration.counted.ascends {
                    distance
                } else {
                    self.code().negate(distance, INDEX)
                };
                self.advanced(first, ty, change)
            }
        };
        let needs_address = iteration.counted.is_addressed || H::NEEDS_ADDRESSES;
        let binding = if needs_address {
            Binding::Address(self.host.spill(value))
        } else {
            Binding::Value(value)
        };
        self.state().bindings.bind(id, iteration.counted.variable, binding);
    }

    /// `first`, which is a `ty`, plus an `i64`. For a pointer that counts bytes.
    fn advanced(&mut self, first: Value, ty: crate::sema::Type, change: Value) -> Value {
        if let TypeKind::Pointer(_) = self.info.type_kind(ty) {
            return self.code().offset(first, Type::I8, change);
        }
        let first = self.as_scalar(first, ty, UNSIGNED);
        let sum = self.index_operation(Operator::ADD, first, change);
        self.as_type(sum, UNSIGNED, ty)
    }
}

fn is_inclusive(counted: &CountedLoop) -> bool {
    matches!(
        counted.control.comparison,
        Comparison::LessOrEqual | Comparison::GreaterOrEqual | Comparison::Through
    )
}
