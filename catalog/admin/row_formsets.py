"""Lists of rows in a form, which the page adds to, reorders and removes from.

Each row posts its number under the list's name, so the numbers that arrive are the rows, in their order.
"""

import re

from django.http import QueryDict

NEW_ROW = "__row__"  # stands for the number in the page's pattern for a new row


def posted_rows(data: QueryDict, name: str) -> list[str]:
    numbers = dict.fromkeys(number for number in data.getlist(name) if re.fullmatch(r"[0-9]{1,6}", number))
    return list(numbers)
