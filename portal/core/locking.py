from django.db.models import Model


def lock_rows(first: Model, *more: Model) -> None:
    """Lock rows of one model until the transaction ends, in an order that cannot deadlock."""
    rows = type(first)._base_manager.filter(pk__in=[row.pk for row in (first, *more)])
    list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
