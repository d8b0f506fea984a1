//! The clause visitor: evaluates each clause once, in order, into the operands of an op.

use super::place::{Amount, Place};
use super::values::INDEX;
use super::{Emitter, Host};
use crate::dialect::acc::{self, DeviceType, Keyed};
use crate::directive::{
    ArgumentId, Clause, ClauseVisitor, Collapse, DataAction, DataClause, DefaultKind, Device,
    DeviceName, GangArgument, Size, Wait,
};
use crate::ir::Value;
use crate::sema::{Construct, Expression, Origin};

/// The evaluated clauses of one directive. Its op takes those that it has a place for.
#[derive(Default)]
pub struct Operands {
    pub if_cond: Option<Value>,
    pub self_cond: Option<Value>,
    pub self_only: bool,
    pub r#async: Keyed<Option<Value>>,
    pub wait: Keyed<acc::WaitArgument>,
    pub num_gangs: Keyed<Vec<Value>>,
    pub num_workers: Keyed<Value>,
    pub vector_length: Keyed<Value>,
    pub default: Option<acc::DefaultValue>,
    pub finalize: bool,
    pub if_present: bool,
    /// The known types among those that `device_type` names.
    pub device_types: Vec<DeviceType>,
    pub device_num: Option<Value>,
    pub default_async: Option<Value>,
    pub gang: Keyed<acc::Gang>,
    pub worker: Keyed<Option<Value>>,
    pub vector: Keyed<Option<Value>>,
    pub collapse: Keyed<u64>,
    pub tile: Keyed<Vec<Amount>>,
    /// One for each of the construct's items; blank for those that this op does not take.
    pub places: Vec<Place>,
}

/// Which of a directive's clauses are meant. Only a combined construct has both sorts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Share {
    /// Those of a loop.
    Loop,
    /// All others.
    Rest,
}

impl<'a, H: Host<'a>> Emitter<'_, 'a, H> {
    pub(super) fn operands(&mut self, construct: &'a Construct, share: Share) -> Operands {
        let operands = Operands {
            places: construct.items.iter().map(|_| Place::default()).collect(),
            ..Operands::default()
        };
        let mut evaluator = Evaluator { emitter: self, construct, operands };
        for clause in
            construct.directive().all_clauses().filter(|clause| !clause.devices.is_empty())
        {
            if construct.kind().gives_to_loop(clause.name()) == (share == Share::Loop) {
                clause.accept(&mut evaluator);
            }
        }
        let mut operands = evaluator.operands;
        for (item, place) in construct.items.iter().zip(&mut operands.places) {
            if item.is_implicit()
                && item.shares_bounds().is_none()
                && construct.is_on_loop(item) == (share == Share::Loop)
            {
                *place = self.place(construct, item);
            }
        }
        self.code().locate(construct.directive().span);
        operands
    }
}

/// The dialect's name for a key.
pub fn device_type(device: Device) -> DeviceType {
    match device {
        Device::General => DeviceType::None,
        Device::Star => DeviceType::Star,
        Device::Default => DeviceType::Default,
        Device::Host => DeviceType::Host,
        Device::Multicore => DeviceType::Multicore,
        Device::Nvidia => DeviceType::Nvidia,
        Device::Radeon => DeviceType::Radeon,
    }
}

/// Records `argument` once for each device type of `clause`.
pub fn key<T: Clone>(keyed: &mut Keyed<T>, clause: &Clause, argument: T) {
    for device in clause.devices.iter() {
        keyed.insert(device_type(device), argument.clone());
    }
}

struct Evaluator<'e, 'h, 'a, H> {
    emitter: &'e mut Emitter<'h, 'a, H>,
    construct: &'a Construct,
    operands: Operands,
}

impl<'a, H: Host<'a>> Evaluator<'_, '_, 'a, H> {
    fn evaluate(
        &mut self,
        argument: ArgumentId,
        lower: fn(&mut Emitter<'_, 'a, H>, Expression) -> Value,
    ) -> Value {
        self.construct
            .site
            .expression(argument)
            .map(|expression| lower(self.emitter, expression))
            .unwrap_or_default()
    }

    fn integer(&mut self, argument: ArgumentId) -> Value {
        self.evaluate(argument, |emitter, expression| emitter.integer(expression))
    }

    fn integers(&mut self, arguments: &[ArgumentId]) -> Vec<Value> {
        arguments.iter().map(|&argument| self.integer(argument)).collect()
    }

    fn guard(&mut self, argument: ArgumentId) -> Value {
        self.evaluate(argument, |emitter, expression| emitter.guard(expression))
    }

    fn constant(&self, argument: ArgumentId) -> i64 {
        self.construct.site.constant(self.emitter.info, argument).unwrap_or(1)
    }
}

/// What stands for `*` as a size.
const STAR: i64 = -1;

impl<'a, H: Host<'a>> ClauseVisitor for Evaluator<'_, '_, 'a, H> {
    fn visit_if(&mut self, _: &Clause, condition: ArgumentId) {
        self.operands.if_cond = Some(self.guard(condition));
    }

    fn visit_self(&mut self, _: &Clause, condition: Option<ArgumentId>) {
        self.operands.self_cond = condition.map(|condition| self.guard(condition));
        self.operands.self_only = condition.is_none();
    }

    fn visit_async(&mut self, clause: &Clause, queue: Option<ArgumentId>) {
        let queue = queue.map(|queue| self.integer(queue));
        key(&mut self.operands.r#async, clause, queue);
    }

    /// Several `wait` clauses add up, and one with no queues waits for all.
    fn visit_wait(&mut self, clause: &Clause, wait: &Wait) {
        let (devnum, queues) =
            (wait.devnum.map(|devnum| self.integer(devnum)), self.integers(&wait.queues));
        for device in clause.devices.iter().map(device_type) {
            let queues = match self.operands.wait.get(device) {
                Some(earlier) if earlier.queues.is_empty() || queues.is_empty() => Vec::new(),
                Some(earlier) => [&earlier.queues[..], &queues].concat(),
                None => queues.clone(),
            };
            self.operands.wait.insert(device, acc::WaitArgument { devnum, queues });
        }
    }

    fn visit_device_type(&mut self, _: &Clause, names: &[DeviceName]) {
        let selected = &mut self.operands.device_types;
        for device in names.iter().filter_map(DeviceName::device).map(device_type) {
            if !selected.contains(&device) {
                selected.push(device);
            }
        }
    }

    fn visit_device_num(&mut self, _: &Clause, number: ArgumentId) {
        self.operands.device_num = Some(self.integer(number));
    }

    fn visit_default_async(&mut self, _: &Clause, queue: ArgumentId) {
        self.operands.default_async = Some(self.integer(queue));
    }

    fn visit_num_gangs(&mut self, clause: &Clause, counts: &[ArgumentId]) {
        let counts = self.integers(counts);
        key(&mut self.operands.num_gangs, clause, counts);
    }

    fn visit_num_workers(&mut self, clause: &Clause, count: ArgumentId) {
        let count = self.integer(count);
        key(&mut self.operands.num_workers, clause, count);
    }

    fn visit_vector_length(&mut self, clause: &Clause, length: ArgumentId) {
        let length = self.integer(length);
        key(&mut self.operands.vector_length, clause, length);
    }

    fn visit_data(&mut self, _: &Clause, data: &DataClause) {
        let construct = self.construct;
        // The compute op evaluates these, for the `copy` that they imply.
        if construct.kind().is_combined() && matches!(data.action, DataAction::Reduction(_)) {
            return;
        }
        for &argument in &data.variables {
            let index = construct.items.partition_point(
                |item| matches!(item.origin, Origin::Clause(own) if own.index() < argument.index()),
            );
            let items = construct.items.iter().zip(&mut self.operands.places).skip(index);
            for (item, place) in
                items.take_while(|(item, _)| item.origin == Origin::Clause(argument))
            {
                if !construct.declares_globally(self.emitter.info, item) {
                    *place = self.emitter.place(construct, item);
                }
            }
        }
    }

    fn visit_default(&mut self, _: &Clause, kind: DefaultKind) {
        self.operands.default = Some(match kind {
            DefaultKind::None => acc::DefaultValue::None,
            DefaultKind::Present => acc::DefaultValue::Present,
        });
    }

    fn visit_finalize(&mut self, _: &Clause) {
        self.operands.finalize = true;
    }

    fn visit_if_present(&mut self, _: &Clause) {
        self.operands.if_present = true;
    }

    fn visit_gang(&mut self, clause: &Clause, arguments: &[GangArgument]) {
        let mut gang = acc::Gang::default();
        for &argument in arguments {
            match argument {
                GangArgument::Num(count) => gang.num = Some(self.integer(count)),
                GangArgument::Dim(dimension) => gang.dim = Some(self.integer(dimension)),
                GangArgument::Static(Size::Given(size)) => gang.r#static = Some(self.integer(size)),
                GangArgument::Static(Size::Star(_)) => {
                    gang.r#static = Some(self.emitter.constant(INDEX, STAR))
                }
            }
        }
        key(&mut self.operands.gang, clause, gang);
    }

    fn visit_worker(&mut self, clause: &Clause, count: Option<ArgumentId>) {
        let count = count.map(|count| self.integer(count));
        key(&mut self.operands.worker, clause, count);
    }

    fn visit_vector(&mut self, clause: &Clause, length: Option<ArgumentId>) {
        let length = length.map(|length| self.integer(length));
        key(&mut self.operands.vector, clause, length);
    }

    fn visit_collapse(&mut self, clause: &Clause, collapse: Collapse) {
        let count = self.constant(collapse.count);
        key(&mut self.operands.collapse, clause, count.unsigned_abs());
    }

    fn visit_tile(&mut self, clause: &Clause, sizes: &[Size]) {
        let sizes = sizes
            .iter()
            .map(|size| size.argument().and_then(|size| self.construct.site.expression(size)))
            .map(|size| size.map_or(Amount::Constant(STAR), |size| self.emitter.amount(size)))
            .collect();
        key(&mut self.operands.tile, clause, sizes);
    }
}
