//! Prints a directive in today's spelling, as text that parses back to the same AST.

use std::fmt;

use super::{
    ArgumentId, Clause, ClauseKind, DataAction, DataClause, DeviceName, Directive, GangArgument,
    Modifier, Size, Wait,
};

impl fmt::Display for Directive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.kind)?;
        if let Some(name) = self.routine {
            write!(f, "({})", self.argument_text(name))?;
        }
        if let Some(subject) = &self.subject {
            write!(f, "({})", self.contents(subject))?;
        }
        self.clauses.iter().try_for_each(|clause| write!(f, " {}", self.clause_text(clause)))
    }
}

impl Directive {
    /// One of this directive's clauses, as the directive prints it.
    pub fn clause_text(&self, clause: &Clause) -> String {
        match self.contents(clause).as_str() {
            "" => clause.name().to_string(),
            contents => format!("{}({contents})", clause.name()),
        }
    }

    /// What stands between a clause's parentheses.
    fn contents(&self, clause: &Clause) -> String {
        let text = |argument| self.argument_text(argument);
        match &clause.kind {
            ClauseKind::Wait(wait) => self.wait_text(wait),
            ClauseKind::Data(data) => self.data_text(data),
            ClauseKind::DeviceType(names) => join(names.iter().map(DeviceName::spelling)),
            ClauseKind::Default(kind) => kind.spelling().to_owned(),
            ClauseKind::Gang(arguments) => {
                join(arguments.iter().map(|&argument| self.gang_text(argument)))
            }
            ClauseKind::Collapse(collapse) if collapse.force => {
                format!("force: {}", text(collapse.count))
            }
            ClauseKind::Tile(sizes) => join(sizes.iter().map(|&size| self.size_text(size))),
            _ => self.list_text(&clause.arguments()),
        }
    }

    fn list_text(&self, arguments: &[ArgumentId]) -> String {
        join(arguments.iter().map(|&argument| self.argument_text(argument)))
    }

    fn wait_text(&self, wait: &Wait) -> String {
        let queues = self.list_text(&wait.queues);
        match wait.devnum {
            Some(devnum) => format!("devnum: {}: queues: {queues}", self.argument_text(devnum)),
            None => queues,
        }
    }

    fn data_text(&self, data: &DataClause) -> String {
        let prefix = match data.action {
            DataAction::Reduction(operator) => operator.spelling(self.language).to_owned(),
            _ => join(data.modifiers.iter().map(Modifier::spelling)),
        };
        let variables = self.list_text(&data.variables);
        if prefix.is_empty() { variables } else { format!("{prefix}: {variables}") }
    }

    fn gang_text(&self, argument: GangArgument) -> String {
        match argument {
            GangArgument::Num(count) => format!("num: {}", self.argument_text(count)),
            GangArgument::Dim(dimension) => format!("dim: {}", self.argument_text(dimension)),
            GangArgument::Static(size) => format!("static: {}", self.size_text(size)),
        }
    }

    fn size_text(&self, size: Size) -> &str {
        size.argument().map_or("*", |argument| self.argument_text(argument))
    }
}

fn join<S: std::borrow::Borrow<str>>(items: impl Iterator<Item = S>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
