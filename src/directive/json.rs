//! The clause AST as JSON.

use serde_json::{Map, Value, json};

use super::*;
use crate::source::Span;

impl Directive {
    /// The directive as a JSON object, where `locate` gives the `location` of each node.
    pub fn to_json(&self, locate: &dyn Fn(Span) -> Value) -> Value {
        let mut writer = Writer { directive: self, locate, fields: Map::new() };
        json!({
            "directive": self.kind.spelling(),
            "text": self.to_string(),
            "location": locate(self.span),
            "name": self.routine.map(|name| writer.argument(name)),
            "subject": self.subject.as_ref().map(|subject| writer.clause(subject)),
            "clauses": Value::from_iter(self.clauses.iter().map(|clause| writer.clause(clause))),
        })
    }
}

struct Writer<'a> {
    directive: &'a Directive,
    locate: &'a dyn Fn(Span) -> Value,
    /// The clause being written.
    fields: Map<String, Value>,
}

impl Writer<'_> {
    fn clause(&mut self, clause: &Clause) -> Value {
        let is_general = clause.devices == DeviceSet::GENERAL;
        let keys = || Value::from_iter(clause.devices.iter().map(Device::spelling));
        self.set("clause", clause.name().spelling());
        self.set("location", (self.locate)(clause.span));
        self.set("device_types", (!is_general).then(keys));
        clause.accept(self);
        std::mem::take(&mut self.fields).into()
    }

    fn set(&mut self, field: &str, value: impl Into<Value>) {
        self.fields.insert(field.to_owned(), value.into());
    }

    fn argument(&self, id: ArgumentId) -> Value {
        let location = (self.locate)(self.directive.argument(id).span);
        json!({"text": self.directive.argument_text(id), "location": location})
    }

    fn size(&self, size: Size) -> Value {
        match size {
            Size::Star(span) => json!({"text": "*", "location": (self.locate)(span)}),
            Size::Given(id) => self.argument(id),
        }
    }

    fn one(&mut self, field: &str, id: impl Into<Option<ArgumentId>>) {
        self.set(field, id.into().map(|id| self.argument(id)));
    }

    fn several(&mut self, field: &str, ids: &[ArgumentId]) {
        self.set(field, Value::from_iter(ids.iter().map(|&id| self.argument(id))));
    }
}

impl ClauseVisitor for Writer<'_> {
    fn visit_if(&mut self, _: &Clause, condition: ArgumentId) {
        self.one("condition", condition);
    }

    fn visit_self(&mut self, _: &Clause, condition: Option<ArgumentId>) {
        self.one("condition", condition);
    }

    fn visit_async(&mut self, _: &Clause, queue: Option<ArgumentId>) {
        self.one("queue", queue);
    }

    fn visit_wait(&mut self, _: &Clause, wait: &Wait) {
        self.one("devnum", wait.devnum);
        self.several("queues", &wait.queues);
    }

    fn visit_device_type(&mut self, _: &Clause, names: &[DeviceName]) {
        self.set("names", Value::from_iter(names.iter().map(DeviceName::spelling)));
    }

    fn visit_device_num(&mut self, _: &Clause, number: ArgumentId) {
        self.one("number", number);
    }

    fn visit_default_async(&mut self, _: &Clause, queue: ArgumentId) {
        self.one("queue", queue);
    }

    fn visit_num_gangs(&mut self, _: &Clause, counts: &[ArgumentId]) {
        self.several("counts", counts);
    }

    fn visit_num_workers(&mut self, _: &Clause, count: ArgumentId) {
        self.one("count", count);
    }

    fn visit_vector_length(&mut self, _: &Clause, length: ArgumentId) {
        self.one("length", length);
    }

    fn visit_data(&mut self, _: &Clause, data: &DataClause) {
        match data.action {
            DataAction::Reduction(operator) => {
                self.set("operator", operator.spelling(self.directive.language))
            }
            _ => self
                .set("modifiers", Value::from_iter(data.modifiers.iter().map(Modifier::spelling))),
        }
        self.several("variables", &data.variables);
    }

    fn visit_default(&mut self, _: &Clause, kind: DefaultKind) {
        self.set("kind", kind.spelling());
    }

    fn visit_gang(&mut self, _: &Clause, arguments: &[GangArgument]) {
        ["num", "dim", "static"].into_iter().for_each(|field| self.set(field, Value::Null));
        for &argument in arguments {
            match argument {
                GangArgument::Num(count) => self.one("num", count),
                GangArgument::Dim(dimension) => self.one("dim", dimension),
                GangArgument::Static(size) => self.set("static", self.size(size)),
            }
        }
    }

    fn visit_worker(&mut self, _: &Clause, count: Option<ArgumentId>) {
        self.one("num", count);
    }

    fn visit_vector(&mut self, _: &Clause, length: Option<ArgumentId>) {
        self.one("length", length);
    }

    fn visit_collapse(&mut self, _: &Clause, collapse: Collapse) {
        self.set("force", collapse.force);
        self.one("count", collapse.count);
    }

    fn visit_tile(&mut self, _: &Clause, sizes: &[Size]) {
        self.set("sizes", Value::from_iter(sizes.iter().map(|&size| self.size(size))));
    }

    fn visit_bind(&mut self, _: &Clause, bind: Bind) {
        match bind {
            Bind::Function(name) => self.one("function", name),
            Bind::Symbol(name) => self.one("symbol", name),
        }
    }
}
