"""First-run set-up, signing in and passwords."""

from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import LoginView, PasswordChangeView, redirect_to_login
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from swgm import accounts
from swgm.forms import ChangePasswordForm, NewGmForm, SignInForm
from swgm.views.errors import error_page

sign_in = LoginView.as_view(form_class=SignInForm, extra_context={"anyone_exists": accounts.anyone_exists})


class ChangePassword(SuccessMessageMixin[ChangePasswordForm], PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "registration/change_password.html"
    success_url = "/"
    success_message = "Your password is changed."


@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, accounts.setup_token()):
        raise Http404
    if accounts.anyone_exists():
        return redirect("/")
    form = NewGmForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "site/setup.html", {"form": form})
    user = form.save(commit=False)
    if accounts.save_first_gm(user):
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("/")


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """The admin sends people here. One sign-in page means one place to throttle."""
    if request.user.is_authenticated and not request.user.is_staff:
        return error_page(request, 403, "Not for this account", "This account may not use the admin.")
    return redirect_to_login(request.GET.get("next", "/admin/"))


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    sentence = f"Too many wrong passwords were tried for that name. Try again in {minutes} minutes."
    return error_page(request, 429, "Wait a little", sentence)
