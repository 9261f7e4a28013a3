# How R expands formulas into terms, and what it calls them.

source("reference/r/_common.R")

formulas <- c(
  "a*b*c", "(a+b)/c", "a/(b+c)", "a/b/c", "(a+b)%in%(c+d)", "b%in%a+a", "(a+b+c)^2", "(a+b+c+d)^3",
  "(a:b+c+d)^2", "(a+b)^9", "(a+b)**2", "a-1+1", "0+a+1", "a+(b-1)", "a-(b-1)", "-a+b", "a-0", "-1+a",
  "a*(b+1)", "a:(b+1)", "(a+b)*(c+d)", "(a+b):(c+d)", "b:a+a", "c-c+a:c", "a+b-a+a", "+a", "a - -1",
  "a*b-a", "a*b/c", "a/b*c", "a:b*c%in%d", "a:a", "a>1", "1", "0", "a+offset(b)+c", "a*b-b:a",
  "I(a>1&b<=2|!c==3)", "I(a^-1)+I(a/b)+I(a*b)+I(a%%2)+I(a%/%2)+I(-a)+I((a))",
  "I(1e5*a)+I(100000*a)+I(.50*a)+I(1e-4*a)+I(123456*a)+I(0.1234567890123*a)",
  "relevel(factor(g),ref='a')+poly(x,2,raw=T)+I(g%in%c('a',\"it's\"))",
  "`a b`+log(`a b`)+`c`+`1st`+`if`+`_u`+.v+a.b_c+é"
)
described <- lapply(formulas, function(right) {
  terms <- terms(as.formula(paste("y ~", right)))
  list(labels = I(labels(terms)), intercept = attr(terms, "intercept") == 1)
})
record("formulas", list(terms = setNames(described, formulas)))
