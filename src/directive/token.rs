//! The tokens of a directive.

use logos::Logos;

/// A token. Fortran is lexed in lower case, and its operators share the tokens of C's.
#[rustfmt::skip]
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, skip br"[ \t\r\n\x0b\x0c]+")]
pub enum Token {
    #[token("(")] Open,
    #[token(")")] Close,
    #[token("[")] #[token("{")] OpenBracket,
    #[token("]")] #[token("}")] CloseBracket,
    #[token(",")] Comma,
    #[token(":")] Colon,
    #[token("?")] Question,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("&")] #[token("iand")] BitAnd,
    #[token("|")] #[token("ior")] BitOr,
    #[token("^")] #[token("ieor")] BitXor,
    #[token("&&")] #[token(".and.")] And,
    #[token("||")] #[token(".or.")] Or,
    #[token(".eqv.")] Eqv,
    #[token(".neqv.")] Neqv,

    #[regex(br#""([^"\\]|\\.)*""#)] #[regex(br"'([^'\\]|\\.)*'")] String,
    #[regex(br"[a-zA-Z_$\x80-\xff][a-zA-Z0-9_$\x80-\xff]*")] Name,
    /// Host syntax that the grammar has no word for.
    #[regex(br"[0-9][a-zA-Z0-9_]*")] #[token("::")] Text,

    #[token("parallel")] Parallel,
    #[token("serial")] Serial,
    #[token("kernels")] Kernels,
    #[token("loop")] Loop,
    #[token("data")] Data,
    #[token("enter")] Enter,
    #[token("exit")] Exit,
    #[token("host_data")] HostData,
    #[token("atomic")] Atomic,
    #[token("declare")] Declare,
    #[token("init")] Init,
    #[token("shutdown")] Shutdown,
    #[token("set")] Set,
    #[token("update")] Update,
    #[token("wait")] Wait,
    #[token("cache")] Cache,
    #[token("routine")] Routine,
    #[token("if")] If,
    #[token("self")] SelfWord,
    #[token("async")] Async,
    #[token("device_type")] #[token("dtype")] DeviceType,
    #[token("device_num")] DeviceNum,
    #[token("default_async")] DefaultAsync,
    #[token("num_gangs")] NumGangs,
    #[token("num_workers")] NumWorkers,
    #[token("vector_length")] VectorLength,
    #[token("copy")] #[token("pcopy")] #[token("present_or_copy")] Copy,
    #[token("copyin")] #[token("pcopyin")] #[token("present_or_copyin")] CopyIn,
    #[token("copyout")] #[token("pcopyout")] #[token("present_or_copyout")] CopyOut,
    #[token("create")] #[token("pcreate")] #[token("present_or_create")] Create,
    #[token("no_create")] NoCreate,
    #[token("present")] Present,
    #[token("deviceptr")] DevicePtr,
    #[token("attach")] Attach,
    #[token("detach")] Detach,
    #[token("delete")] Delete,
    #[token("use_device")] UseDevice,
    #[token("device_resident")] DeviceResident,
    #[token("link")] Link,
    #[token("host")] Host,
    #[token("device")] Device,
    #[token("private")] Private,
    #[token("firstprivate")] FirstPrivate,
    #[token("reduction")] Reduction,
    #[token("default")] Default,
    #[token("finalize")] Finalize,
    #[token("if_present")] IfPresent,
    #[token("gang")] Gang,
    #[token("worker")] Worker,
    #[token("vector")] Vector,
    #[token("seq")] Seq,
    #[token("auto")] Auto,
    #[token("independent")] Independent,
    #[token("collapse")] Collapse,
    #[token("tile")] Tile,
    #[token("bind")] Bind,
    #[token("nohost")] NoHost,
    #[token("read")] Read,
    #[token("write")] Write,
    #[token("capture")] Capture,
    #[token("always")] Always,
    #[token("alwaysin")] AlwaysIn,
    #[token("alwaysout")] AlwaysOut,
    #[token("readonly")] ReadOnly,
    #[token("zero")] Zero,
    #[token("max")] Max,
    #[token("min")] Min,
    #[token("none")] None,
    #[token("devnum")] DevNum,
    #[token("queues")] Queues,
    #[token("num")] Num,
    #[token("dim")] Dim,
    #[token("static")] Static,
    #[token("length")] Length,
    #[token("force")] Force,
}

impl Token {
    /// Whether this can stand before the colon of a data clause.
    pub fn is_modifier(self) -> bool {
        use Token::*;
        matches!(self, Always | AlwaysIn | AlwaysOut | Capture | ReadOnly | Zero)
    }

    /// Whether this is a reduction operator.
    pub fn is_operator(self) -> bool {
        use Token::*;
        matches!(
            self,
            Plus | Minus | Star | Max | Min | BitAnd | BitOr | BitXor | And | Or | Eqv | Neqv
        )
    }

    /// Whether this says what the argument after its colon is, as `dim` does in `gang(dim: 2)`.
    pub fn is_tag(self) -> bool {
        use Token::*;
        matches!(self, DevNum | Queues | Num | Dim | Static | Length | Force)
    }
}
