%:define di<::> <% %>
di a$b café caf\u00e9 1.e+5x .5.. u8"s" u8'c' L"w" x+++y a...b
#def\
ine spl\
it "str\
ing" +\
= /\
* comment *\
/ end // comment \
still a comment
split
#define empty
#define id(x) x
+id(+) -empty- id(/)id(*) id(.)id(.)id(.) id(1)id(e) id(L)"s"
__LINE__ id(
__LINE__) __FILE__ __COUNTER__ __COUNTER__
#line 100 "other\\name.c"
__LINE__ __FILE__
# 7 "marker.c" 1
#ident "ignored"
#
__LINE__ __FILE__
