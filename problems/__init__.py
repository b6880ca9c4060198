"""The bundled problem sets, installed as srmcalc.bundled."""
