//! Visiting clauses.

use super::{
    ArgumentId, AtomicKind, Bind, Clause, ClauseKind, Collapse, DataClause, DefaultKind,
    DeviceName, Directive, GangArgument, List, LoopMode, Size, Wait,
};

/// A method for each kind of clause. Each does nothing unless it is overridden.
#[allow(unused_variables)]
pub trait ClauseVisitor {
    /// `if`.
    fn visit_if(&mut self, clause: &Clause, condition: ArgumentId) {}
    /// `self` on a compute construct.
    fn visit_self(&mut self, clause: &Clause, condition: Option<ArgumentId>) {}
    /// `async`.
    fn visit_async(&mut self, clause: &Clause, queue: Option<ArgumentId>) {}
    /// `wait`.
    fn visit_wait(&mut self, clause: &Clause, wait: &Wait) {}
    /// `device_type`.
    fn visit_device_type(&mut self, clause: &Clause, names: &[DeviceName]) {}
    /// `device_num`.
    fn visit_device_num(&mut self, clause: &Clause, number: ArgumentId) {}
    /// `default_async`.
    fn visit_default_async(&mut self, clause: &Clause, queue: ArgumentId) {}
    /// `num_gangs`.
    fn visit_num_gangs(&mut self, clause: &Clause, counts: &[ArgumentId]) {}
    /// `num_workers`.
    fn visit_num_workers(&mut self, clause: &Clause, count: ArgumentId) {}
    /// `vector_length`.
    fn visit_vector_length(&mut self, clause: &Clause, length: ArgumentId) {}
    /// Any clause that lists variables.
    fn visit_data(&mut self, clause: &Clause, data: &DataClause) {}
    /// `default`.
    fn visit_default(&mut self, clause: &Clause, kind: DefaultKind) {}
    /// `finalize`.
    fn visit_finalize(&mut self, clause: &Clause) {}
    /// `if_present`.
    fn visit_if_present(&mut self, clause: &Clause) {}
    /// `gang`.
    fn visit_gang(&mut self, clause: &Clause, arguments: &[GangArgument]) {}
    /// `worker`.
    fn visit_worker(&mut self, clause: &Clause, count: Option<ArgumentId>) {}
    /// `vector`.
    fn visit_vector(&mut self, clause: &Clause, length: Option<ArgumentId>) {}
    /// `seq`, `auto` or `independent`.
    fn visit_mode(&mut self, clause: &Clause, mode: LoopMode) {}
    /// `collapse`.
    fn visit_collapse(&mut self, clause: &Clause, collapse: Collapse) {}
    /// `tile`.
    fn visit_tile(&mut self, clause: &Clause, sizes: &[Size]) {}
    /// `bind`.
    fn visit_bind(&mut self, clause: &Clause, bind: Bind) {}
    /// `nohost`.
    fn visit_nohost(&mut self, clause: &Clause) {}
    /// `read`, `write`, `update` or `capture`.
    fn visit_atomic(&mut self, clause: &Clause, kind: AtomicKind) {}
}

impl Directive {
    /// Visits the subject, if there is one, and then each clause.
    pub fn accept(&self, visitor: &mut impl ClauseVisitor) {
        self.all_clauses().for_each(|clause| clause.accept(visitor));
    }
}

impl Clause {
    /// Calls the visitor's method for this clause.
    pub fn accept(&self, visitor: &mut impl ClauseVisitor) {
        match &self.kind {
            ClauseKind::If(condition) => visitor.visit_if(self, *condition),
            ClauseKind::SelfIf(condition) => visitor.visit_self(self, *condition),
            ClauseKind::Async(queue) => visitor.visit_async(self, *queue),
            ClauseKind::Wait(wait) => visitor.visit_wait(self, wait),
            ClauseKind::DeviceType(names) => visitor.visit_device_type(self, names),
            ClauseKind::DeviceNum(number) => visitor.visit_device_num(self, *number),
            ClauseKind::DefaultAsync(queue) => visitor.visit_default_async(self, *queue),
            ClauseKind::NumGangs(counts) => visitor.visit_num_gangs(self, counts),
            ClauseKind::NumWorkers(count) => visitor.visit_num_workers(self, *count),
            ClauseKind::VectorLength(length) => visitor.visit_vector_length(self, *length),
            ClauseKind::Data(data) => visitor.visit_data(self, data),
            ClauseKind::Default(kind) => visitor.visit_default(self, *kind),
            ClauseKind::Finalize => visitor.visit_finalize(self),
            ClauseKind::IfPresent => visitor.visit_if_present(self),
            ClauseKind::Gang(arguments) => visitor.visit_gang(self, arguments),
            ClauseKind::Worker(count) => visitor.visit_worker(self, *count),
            ClauseKind::Vector(length) => visitor.visit_vector(self, *length),
            ClauseKind::Mode(mode) => visitor.visit_mode(self, *mode),
            ClauseKind::Collapse(collapse) => visitor.visit_collapse(self, *collapse),
            ClauseKind::Tile(sizes) => visitor.visit_tile(self, sizes),
            ClauseKind::Bind(bind) => visitor.visit_bind(self, *bind),
            ClauseKind::NoHost => visitor.visit_nohost(self),
            ClauseKind::Atomic(kind) => visitor.visit_atomic(self, *kind),
        }
    }

    /// The host's text in this clause, in order.
    pub fn arguments(&self) -> List<ArgumentId> {
        use ClauseKind::*;
        match &self.kind {
            If(one) | DeviceNum(one) | DefaultAsync(one) | NumWorkers(one) | VectorLength(one) => {
                List::from_slice(&[*one])
            }
            SelfIf(optional) | Async(optional) | Worker(optional) | Vector(optional) => {
                optional.iter().copied().collect()
            }
            NumGangs(list) | Data(DataClause { variables: list, .. }) => list.clone(),
            Wait(wait) => wait.devnum.iter().chain(&wait.queues).copied().collect(),
            Gang(arguments) => {
                arguments.iter().filter_map(|argument| argument.argument()).collect()
            }
            Collapse(collapse) => List::from_slice(&[collapse.count]),
            Tile(sizes) => sizes.iter().filter_map(|size| size.argument()).collect(),
            Bind(super::Bind::Function(name) | super::Bind::Symbol(name)) => {
                List::from_slice(&[*name])
            }
            DeviceType(_) | Default(_) | Finalize | IfPresent | Mode(_) | NoHost | Atomic(_) => {
                List::new()
            }
        }
    }
}

impl GangArgument {
    /// The expression, unless it is `*`.
    pub fn argument(self) -> Option<ArgumentId> {
        match self {
            GangArgument::Num(argument) | GangArgument::Dim(argument) => Some(argument),
            GangArgument::Static(size) => size.argument(),
        }
    }
}

impl Size {
    /// The expression, unless it is `*`.
    pub fn argument(self) -> Option<ArgumentId> {
        match self {
            Size::Star(_) => None,
            Size::Given(argument) => Some(argument),
        }
    }
}
