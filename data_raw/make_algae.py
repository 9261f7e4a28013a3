"""Simulate data_algae.csv. From the root of the repository:

python -m data_raw.make_algae > data_raw/data_algae.csv
"""

import regress as rg

ROWS = 50


def algae_csv():
    """Biomass that rises by a half for each unit of conductivity, plus normal noise."""
    rg.set_seed(1)
    conductivity = rg.runif(ROWS, 5, 100)
    biomass = rg.rnorm(ROWS, 5 + 0.5 * conductivity, 5)
    rows = [f"{y:.2f},mg_per_m2,{x:.2f},ms" for y, x in zip(biomass, conductivity)]
    return "\n".join(["biomass,unit_biomass,conductivity,unit_cond", *rows])


if __name__ == "__main__":
    print(algae_csv())
