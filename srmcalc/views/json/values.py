import math
from typing import Any

from srmcalc.exact.measure import Value, as_float, is_decimal
from srmcalc.exact.writing import sympy_form

Json = dict[str, Any]


def value_json(value: Value) -> Json:
    number = as_float(value) + 0.0  # Adding zero turns -0.0 into 0.0.
    return {
        "exact": None if is_decimal(value) else sympy_form(value),
        "value": number if math.isfinite(number) else None,
    }
