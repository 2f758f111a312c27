import pytest
from django.contrib.auth.models import Group, User


@pytest.mark.parametrize(("model", "name"), [(User, "username"), (Group, "name")])
def test_a_bulk_action_takes_only_ids(gm_client, model, name):
    row, url = model.objects.create(**{name: "guests"}), f"/admin/auth/{model._meta.model_name}/"

    def delete(*ids):
        return gm_client.post(url, {"action": "delete_selected", "_selected_action": ids, "post": "yes"})

    for forged in ("x", "", "9" * 30, "1\0"):
        assert delete(row.pk, forged).status_code == 400
    assert model.objects.filter(pk=row.pk).exists()
    assert delete(row.pk).status_code == 302
    assert not model.objects.filter(pk=row.pk).exists()
