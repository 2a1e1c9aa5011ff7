//! The header's enumerations arrive as plain integers, since C may pass any value.

/// Gives a header enumeration `decode`, which maps a number to the library's variant of that name.
macro_rules! decodes {
    ($code:ident as $name:literal => $target:ident { $($variant:ident),* }) => {
        impl $code {
            #[inline]
            pub(crate) fn decode(code: u8) -> $crate::status::Result<$target> {
                match code {
                    $(code if code == Self::$variant as u8 => Ok($target::$variant),)*
                    _ => Err($crate::code::unknown($name, code)),
                }
            }
        }
    };
}
pub(crate) use decodes;

#[cold]
pub(crate) fn unknown(name: &str, code: u8) -> crate::status::Failure {
    crate::status::invalid(format_args!("there is no {name} {code}"))
}
