//! Labels, `switch` statements and jumps.

use super::*;

/// What is known of the control flow of the function being read.
#[derive(Default)]
pub struct Flow {
    pub break_target: Option<StatementId>,
    pub continue_target: Option<StatementId>,
    pub(super) local_labels: Namespace<LabelId>,
    labels: FxHashMap<Symbol, LabelId>,
    switches: Vec<Switch>,
    /// In the order of their starts, so that those nested in one follow it directly.
    barriers: Vec<Barrier>,
    barrier: Option<usize>,
    /// The innermost barrier around each label that has one.
    guarded_labels: FxHashMap<LabelId, usize>,
    jumps: Vec<Jump>,
}

/// The rest of a scope, which no jump may enter.
struct Barrier {
    span: Span,
    what: &'static str,
    scope: ScopeId,
    outer: Option<usize>,
    /// The first barrier that starts after this one ends.
    end: usize,
}

struct Jump {
    label: LabelId,
    span: Span,
    /// The innermost barrier around its origin; `None` if only the label's address is taken.
    origin: Option<Option<usize>>,
}

struct Switch {
    statement: StatementId,
    value: ExpressionId,
    cases: Vec<Case>,
    default: Option<LabelId>,
    barrier: Option<usize>,
}

impl Flow {
    pub(super) fn lower_barriers(&mut self, scope: ScopeId) {
        while let Some(index) = self.barrier.filter(|&index| self.barriers[index].scope == scope) {
            self.barriers[index].end = self.barriers.len();
            self.barrier = self.barriers[index].outer;
        }
    }
}

impl Checker<'_> {
    /// Forbids jumps into the rest of the current scope, because of `what`.
    pub fn raise_barrier(&mut self, span: Span, what: &'static str) {
        let outer = self.flow.barrier.replace(self.flow.barriers.len());
        self.flow.barriers.push(Barrier { span, what, scope: self.scope, outer, end: usize::MAX });
    }

    fn new_label(&mut self, name: Symbol, span: Span) -> LabelId {
        let scope = self.scope;
        self.ast.add(Label {
            name,
            span,
            scope,
            statement: None,
            switch: None,
            is_address_taken: false,
        })
    }

    fn named_label(&mut self, name: Symbol) -> LabelId {
        let local = self.flow.local_labels.get(name).map(|binding| &binding.meaning);
        local.or(self.flow.labels.get(&name)).copied().unwrap_or_else(|| {
            let label = self.new_label(name, Span::NONE);
            self.flow.labels.insert(name, label);
            label
        })
    }

    /// `__label__ name`.
    pub fn declare_local_label(&mut self, name: Symbol, span: Span) {
        let label = self.new_label(name, Span::NONE);
        self.flow.local_labels.bind(name, label, self.scope, span);
    }

    pub fn define_label(&mut self, name: Symbol, span: Span) -> LabelId {
        let label = self.named_label(name);
        if self.ast[label].span != Span::NONE {
            self.conflict(name, span, self.ast[label].span, "is already a label of this function");
        }
        (self.ast[label].span, self.ast[label].scope) = (span, self.scope);
        self.flow.guarded_labels.extend(self.flow.barrier.map(|barrier| (label, barrier)));
        label
    }

    /// The label that a `goto` here names.
    pub fn jump_to(&mut self, name: Symbol, span: Span) -> LabelId {
        let label = self.named_label(name);
        self.flow.jumps.push(Jump { label, span, origin: Some(self.flow.barrier) });
        label
    }

    /// `&&name`.
    pub fn label_address(&mut self, name: Symbol, span: Span) -> ExpressionId {
        if self.function.is_none() {
            return self.reject(
                &codes::MISPLACED_STATEMENT,
                span,
                "there are no labels outside a function",
            );
        }
        let label = self.named_label(name);
        self.ast[label].is_address_taken = true;
        self.flow.jumps.push(Jump { label, span, origin: None });
        self.node(ExpressionKind::LabelAddress(label), Type::VOID_POINTER, span)
    }

    pub fn labeled(&mut self, labels: &[LabelId], body: StatementId, span: Span) -> StatementId {
        let list = self.ast.list(labels.iter().copied());
        let statement = self.statement(StatementKind::Labeled { labels: list, body }, span);
        labels.iter().for_each(|&label| self.ast[label].statement = Some(statement));
        statement
    }

    /// Checks the jumps of a function that has ended.
    pub(super) fn check_jumps(&mut self) {
        let flow = std::mem::take(&mut self.flow);
        let mut missing = FxHashSet::default();
        for &Jump { label, span, origin } in &flow.jumps {
            let Label { name, span: definition, .. } = self.ast[label];
            if definition == Span::NONE && missing.insert(label) {
                self.fault(
                    &codes::UNDECLARED,
                    span,
                    format!("undefined label `{}`", self.text(name)),
                );
            }
            if let (Some(origin), Some(&index)) = (origin, flow.guarded_labels.get(&label))
                && let Barrier { span: cause, what, end, .. } = flow.barriers[index]
                && !origin.is_some_and(|origin| (index..end).contains(&origin))
            {
                let fault = codes::INVALID_JUMP.at(span, format!("jump into the scope of {what}"));
                self.report(fault.related(cause, "the jump passes over this"));
            }
        }
    }

    pub fn begin_switch(&mut self, statement: StatementId, value: ExpressionId) {
        let value = self.integer_value(value, "the value of a `switch`");
        let barrier = self.flow.barrier;
        self.flow.switches.push(Switch {
            statement,
            value,
            cases: Vec::new(),
            default: None,
            barrier,
        });
    }

    /// `case low:`, `case low ... high:`, or with no values `default:`.
    pub fn case_label(
        &mut self,
        values: Option<(ExpressionId, Option<ExpressionId>)>,
        span: Span,
    ) -> LabelId {
        let label = self.new_label(Symbol::EMPTY, span);
        let Some(mut switch) = self.flow.switches.pop() else {
            let keyword = if values.is_some() { "case" } else { "default" };
            self.fault(
                &codes::MISPLACED_STATEMENT,
                span,
                format!("`{keyword}` outside a `switch`"),
            );
            return label;
        };
        self.ast[label].switch = Some(switch.statement);
        self.flow.guarded_labels.extend(self.flow.barrier.map(|barrier| (label, barrier)));
        self.flow.jumps.push(Jump { label, span, origin: Some(switch.barrier) });
        match values {
            Some((low, high)) => {
                switch.cases.extend(self.case(low, high, self.ty(switch.value), label))
            }
            None => {
                if let Some(earlier) = switch.default.replace(label) {
                    self.report_duplicate_case(
                        earlier,
                        label,
                        "this `switch` already has a `default`".into(),
                    );
                }
            }
        }
        self.flow.switches.push(switch);
        label
    }

    fn case(
        &mut self,
        low: ExpressionId,
        high: Option<ExpressionId>,
        ty: Type,
        label: LabelId,
    ) -> Option<Case> {
        let integer = self.ast.types.integer(ty)?;
        let mut value = |bound| Some(integer.wrap(self.constant(bound, "the value of a `case`")?));
        let low = value(low)?;
        let high = high.map_or(Some(low), value)?;
        (low <= high).then_some(Case { low, high, label })
    }

    pub fn end_switch(&mut self, body: StatementId) -> StatementKind {
        let Some(Switch { value, mut cases, default, .. }) = self.flow.switches.pop() else {
            return StatementKind::Empty;
        };
        cases.sort_by_key(|case| case.low);
        for pair in cases.windows(2).filter(|pair| pair[1].low <= pair[0].high) {
            let message = format!("this `switch` already has a case for {}", pair[1].low);
            self.report_duplicate_case(
                pair[0].label.min(pair[1].label),
                pair[0].label.max(pair[1].label),
                message,
            );
        }
        StatementKind::Switch { value, body, cases: self.ast.list(cases), default }
    }

    fn report_duplicate_case(&mut self, earlier: LabelId, later: LabelId, message: String) {
        let fault = codes::DUPLICATE_CASE.at(self.ast[later].span, message);
        self.report(fault.related(self.ast[earlier].span, "the earlier one is here"));
    }

    /// A block of the current scope, made of the items from `mark` on.
    pub fn block(&mut self, mark: usize, span: Span) -> StatementId {
        let statements = self.ast.list(self.items.drain(mark..));
        self.statement(StatementKind::Block { scope: self.scope, statements }, span)
    }

    /// A statement expression made of the items from `mark` on.
    pub fn statement_expression(&mut self, mark: usize, span: Span) -> ExpressionId {
        let mut value = None;
        if let Some(&(mut last)) = self.items[mark..].last() {
            while let StatementKind::Labeled { body, .. } = self.ast[last].kind {
                last = body;
            }
            if let StatementKind::Expression(result) = self.ast[last].kind {
                self.ast[last].kind = StatementKind::Empty;
                value = Some(result);
            }
        }
        let block = self.block(mark, span);
        self.node(
            ExpressionKind::Statements { block, value },
            value.map_or(Type::VOID, |value| self.ty(value)),
            span,
        )
    }
}
