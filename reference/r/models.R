# Models on R's own data sets (package datasets), and all that R says of each.

source("reference/r/_describe.R")

# formula | weights | subset
models <- list(
  mtcars = c(
    "mpg ~ wt", "mpg ~ 1", "mpg ~ .", "mpg ~ . - disp - carb", "mpg ~ 0 + wt", "mpg ~ wt * hp",
    "mpg ~ wt + factor(cyl)", "mpg ~ factor(cyl) * factor(gear)", "mpg ~ (wt + hp + qsec)^2",
    "mpg ~ poly(hp, 3) + wt", "mpg ~ poly(disp, 3, raw = TRUE)", "log(mpg) ~ log(wt) + sqrt(hp)",
    "I(1/mpg) ~ wt + I(hp/wt)", "mpg ~ factor(am)/wt", "mpg ~ wt %in% factor(cyl)",
    "mpg ~ wt + I(hp > 150)", "mpg ~ scale(wt) * scale(hp)", "mpg ~ wt + offset(qsec)",
    "mpg ~ wt + hp | disp", "mpg ~ wt + hp | 1/wt^2 | cyl > 4", "mpg ~ wt + I(2 * wt) + drat",
    "mpg ~ relevel(factor(cyl), ref = \"8\") + wt", "mpg ~ 0 + factor(cyl) + wt:factor(am)",
    "I(mpg * 1e12) ~ I(wt * 1e-9) + hp", "I(mpg * 1e-12) ~ I(wt * 1e9) + I(hp * 1e-6)",
    "mpg ~ scale(wt, center = 3, scale = 2) + scale(hp, center = FALSE)", "mpg ~ wt + I(carb %% 2 == 0 & vs == 1)",
    "mpg ~ factor(gear, levels = c(5, 3, 4), labels = c(\"five\", \"three\", \"four\")) + wt",
    "mpg ~ wt | | carb %in% c(1, 3)", "I(am == 1) ~ wt + hp"
  ),
  iris = c(
    "Sepal.Width ~ Petal.Width", "Sepal.Length ~ .", "Sepal.Length ~ Species * Petal.Length",
    "Sepal.Length ~ Species/Petal.Width - 1", "Sepal.Length ~ Petal.Length:Species",
    "log10(Petal.Length) ~ log2(Sepal.Length) + Species", "Sepal.Width ~ poly(Petal.Length, 2) * Species",
    "Petal.Width ~ Species + Sepal.Width | | Species != \"setosa\"", "Sepal.Length ~ .^2",
    "Sepal.Length ~ relevel(Species, \"virginica\") + abs(Sepal.Width - 3)"
  ),
  airquality = c(
    "Ozone ~ Temp", "Ozone ~ .", "log(Ozone) ~ Solar.R + Wind * Temp", "Ozone ~ factor(Month) + Wind",
    "Ozone ~ poly(Temp, 2) + scale(Solar.R)", "Ozone ~ Wind + Temp | Solar.R", "Temp ~ . - Ozone",
    "Temp ~ sin(2 * pi * Day/28) + cos(2 * pi * Day/28) + Month", "sqrt(Ozone) ~ Temp | | Month > 6",
    "Wind ~ factor(Day) + Temp", "I(Ozone^(1/3)) ~ Temp + I(Wind^-1)"
  ),
  cars = c(
    "dist ~ speed", "dist ~ speed + I(speed^2)", "dist ~ poly(speed, 4)", "log(dist) ~ log(speed)",
    "dist ~ speed - 1", "dist ~ speed | 1/speed", "sqrt(dist) ~ exp(speed/10)", "dist ~ factor(speed)"
  ),
  women = c("weight ~ height", "weight ~ poly(height, 3)", "weight ~ height + I(height^2)", "height ~ log(weight, 10)"),
  trees = c(
    "Volume ~ Girth + Height", "log(Volume) ~ log(Girth) + log(Height)", "Volume ~ 0 + I(Girth^2):Height",
    "log(Volume) ~ log(Height) + offset(2 * log(Girth))", "Volume ~ Girth * Height | 1/Girth"
  ),
  swiss = c(
    "Fertility ~ .", "Fertility ~ Education + I(Catholic > 50)", "Fertility ~ (Agriculture + Education + Catholic)^3",
    "Fertility ~ log1p(Education) + Infant.Mortality | Examination", "Infant.Mortality ~ . - Fertility"
  ),
  longley = c("Employed ~ .", "Employed ~ GNP + Year", "Employed ~ poly(Year, 2) + Unemployed", "GNP ~ scale(Population, scale = FALSE)"),
  stackloss = c("stack.loss ~ .", "stack.loss ~ Air.Flow * Water.Temp", "log(stack.loss) ~ . + I(Air.Flow^2)"),
  LifeCycleSavings = c("sr ~ .", "sr ~ pop15 * ddpi + log(dpi)", "sr ~ pop15 + pop75 | dpi", "sr ~ poly(ddpi, 2) | | ddpi < 10"),
  attitude = c("rating ~ .", "rating ~ complaints + learning", "rating ~ (complaints + raises) * (learning + advance)"),
  USArrests = c("Murder ~ .", "Assault ~ UrbanPop * Rape", "log(Rape) ~ Murder + I(UrbanPop >= 66) | UrbanPop"),
  ToothGrowth = c(
    "len ~ supp * dose", "len ~ supp + factor(dose)", "len ~ supp * factor(dose) | | len > 7", "len ~ supp/log(dose)",
    "len ~ 0 + supp:factor(dose)", "len ~ supp + poly(dose, 2) | dose"
  ),
  warpbreaks = c(
    "breaks ~ wool + tension", "log(breaks) ~ wool * tension", "breaks ~ wool:tension", "sqrt(breaks) ~ tension/wool",
    "log(breaks) ~ wool * tension | | !(wool == \"B\" & tension == \"M\")", "log(breaks) ~ 0 + tension + wool"
  ),
  PlantGrowth = c("weight ~ group", "weight ~ group - 1", "log(weight) ~ relevel(group, ref = 3)"),
  chickwts = c("weight ~ feed", "log(weight) ~ feed | | feed != \"casein\"", "weight ~ I(feed %in% c(\"soybean\", \"linseed\"))"),
  InsectSprays = c("sqrt(count) ~ spray", "log1p(count) ~ 0 + spray", "count ~ spray | 1/(count + 1)"),
  npk = c("yield ~ block + N * P * K", "log(yield) ~ (N + P + K)^2", "yield ~ N + P %in% N", "log(yield) ~ block/N"),
  CO2 = c(
    "uptake ~ Type * Treatment + log(conc)", "uptake ~ Plant + poly(conc, 3)", "uptake ~ Type + Treatment + Plant + conc",
    "log(uptake) ~ Type * Treatment * I(1/conc)", "uptake ~ Type/Treatment + conc | conc"
  ),
  ChickWeight = c("weight ~ Time * Diet", "log(weight) ~ poly(Time, 2) + Diet:Time", "weight ~ Time + Diet | 1/(Time + 1)", "log(weight) ~ Time + Chick | | Diet == \"2\""),
  Orange = c("circumference ~ age", "circumference ~ age * Tree", "log(circumference) ~ Tree + log(age)"),
  Puromycin = c("rate ~ log(conc) * state", "I(1/rate) ~ I(1/conc) | rate^4 | state == \"treated\"", "rate ~ state + sqrt(conc)"),
  esoph = c("ncases ~ agegp + alcgp + tobgp", "I(ncases/(ncases + ncontrols)) ~ agegp + alcgp | ncases + ncontrols", "sqrt(ncontrols) ~ agegp * tobgp"),
  faithful = c("eruptions ~ waiting", "waiting ~ eruptions * I(eruptions > 3)", "eruptions ~ poly(waiting, 5)"),
  pressure = c("log(pressure) ~ I(1/(temperature + 273.15))", "pressure ~ poly(temperature, 5, raw = TRUE)", "pressure ~ exp(temperature/50)"),
  rock = c("log(perm) ~ .", "perm ~ area * peri", "shape ~ I(area * 1e6) + I(peri * 1e-8)"),
  attenu = c("log(accel) ~ mag + log(dist)", "log(accel) ~ factor(event) + log(dist)", "accel ~ mag * I(1/(dist + 5))"),
  Formaldehyde = c("optden ~ carb", "optden ~ 0 + carb | 1/carb"),
  BOD = c("demand ~ Time", "demand ~ log(Time) + Time"),
  penguins = c(
    "body_mass ~ flipper_len * species", "body_mass ~ species * island", "bill_len ~ . - year",
    "bill_dep ~ sex * species + factor(year)", "log(body_mass) ~ sex:species:island + bill_len"
  )
)

entries <- list()
for (name in names(models)) {
  data <- as.data.frame(get(name, "package:datasets"))
  # R codes an ordered factor by polynomials. The library has treatment contrasts only.
  data[] <- lapply(data, function(x) if (is.ordered(x)) factor(x, ordered = FALSE) else x)
  entries[[paste("data", name)]] <- frame_of(data)
  for (line in models[[name]]) {
    parts <- trimws(strsplit(line, "|", fixed = TRUE)[[1]])
    case <- list(data = name, formula = parts[1], weights = parts[2], subset = parts[3])
    entries[[paste0(name, ": ", line)]] <- describe(Filter(function(x) !is.na(x) && nzchar(x), case), data)
  }
}
record("models", entries)
