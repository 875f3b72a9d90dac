"""Have LibreOffice proofread a text with a LanguageTool server, and print its errors as JSON.

Usage: python3 libreoffice.py SOFFICE FOLDER URL TEXT, with a Python that has UNO.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import uno
from com.sun.star.beans import NamedValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import DisposedException, Locale


def made(context, name):
    return context.ServiceManager.createInstanceWithContext(name, context)


def connected(office, address):
    resolver = made(uno.getComponentContext(), "com.sun.star.bridge.UnoUrlResolver")
    while office.poll() is None:
        with suppress(NoConnectException):
            return resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
        time.sleep(0.1)
    sys.exit("LibreOffice did not start")


def errors(context, url, text):
    """Fill in the settings as the options dialog does, and call the proofreader as Writer does."""
    provider = made(context, "com.sun.star.configuration.ConfigurationProvider")
    node = NamedValue("nodepath", "/org.openoffice.Office.Linguistic/GrammarChecking/LanguageTool")
    settings = provider.createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationUpdateAccess", (node,)
    )
    settings.BaseURL, settings.IsEnabled = url, True
    settings.commitChanges()
    checker = made(context, "org.openoffice.lingu.LanguageToolGrammarChecker")
    locale, units = Locale("en", "US", ""), len(text.encode("utf-16-le")) // 2
    if not checker.hasLocale(locale):
        sys.exit("LibreOffice found no English")
    found = checker.doProofreading("1", text, locale, 0, units, ()).aErrors
    return [(each.nErrorStart, each.nErrorLength, each.aSuggestions[0]) for each in found]


def main(program, folder, url, text):
    address = f"pipe,name=predictor{os.getpid()};urp;"
    profile = f"-env:UserInstallation={Path(folder, 'office').as_uri()}"
    command = [program, "--headless", "--norestore", profile, f"--accept={address}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as office:
        context = connected(office, address)
        try:
            print(json.dumps(errors(context, url, text)))
        finally:
            with suppress(DisposedException):
                made(context, "com.sun.star.frame.Desktop").terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
