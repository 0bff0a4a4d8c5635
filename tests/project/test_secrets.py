import pytest

from gridweave.check.workspace.secrets import secret_in


@pytest.mark.parametrize(
    "line",
    [
        'const API_KEY = "abcd-efgh";',
        '{ "client_secret": "open-sesame" }',
        "const password: string = 'hunter2';",
        'const token = process.env.TOKEN ?? "fallback1";',
        'connect("postgres://me:pass@db/app")',
        "fetch(`https://maps.example/api?key=abcdefghij`)",
        'pay("sk_' + 'live_abcdefghij")',
        'headers: { Authorization: "Bearer abcdefghij" }',
        "// 9f86d081884c7d659a2feaa0c55ad015",
        "-----BEGIN RSA " + "PRIVATE KEY-----",
    ],
)
def test_a_secret_is_found_and_not_quoted(line):
    assert secret_in("src/a.ts", f"\n{line}") == "at line 2"


def test_ordinary_code_holds_none():
    code = """const labels = { password: "Password", resetPassword: "/reset", passwordHint: "Eight or more" };
        const token = localStorage.getItem("token"), headers = { Authorization: `Bearer ${token}` };
        <input key="first" type="password" autoComplete="new-password" name="confirmPassword" />;
        <Bar dataKey="revenue" href="https://example.com:8080/a@b" useBase64EncodedImageSourceSet2 />;"""
    assert secret_in("src/PasswordForm.tsx", code) is None
    assert secret_in("src/config/secrets.ts", "") == "by its name"
