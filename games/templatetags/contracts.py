from django import template

from engine import CONTRACTS
from engine.words import contract_name

register = template.Library()


@register.filter
def contract_names(numbers: list[int]) -> str:
    return "; ".join(contract_name(CONTRACTS[number]) for number in numbers)
