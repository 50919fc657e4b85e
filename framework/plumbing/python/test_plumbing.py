"""The parts of the plumbing. internal/path/hosting_test.go tests the whole."""

import os
import socket
import ssl
import sys
import threading
import unittest

from plumbing.account import Account
from plumbing.certificates import Certificates
from plumbing.clock import Clock
from plumbing.errors import error_text
from plumbing.job import Call
from plumbing.network import Network


class ClockTest(unittest.TestCase):
    def test_overlapping_spans_count_once_and_as_the_models(self):
        ticks = iter([0, 10, 20, 50, 90, 100])
        clock = Clock(lambda: next(ticks))
        with clock.tools, clock.model:
            pass
        self.assertEqual(clock.read(), {"total": 100, "model": 30, "tools": 50})


class CertificatesTest(unittest.TestCase):
    def test_only_a_later_build_is_spared(self):
        os.environ.pop("SSL_CERT_DIR", None)  # relay passes a path no such variable
        certificates, spared = Certificates(), []
        for _ in range(2):
            with certificates.loaded_once():
                spared.append("SSL_CERT_DIR" in os.environ)
            spared.append("SSL_CERT_DIR" in os.environ)
        self.assertEqual(spared, [False, False, True, False])

    def test_a_later_build_is_given_a_bundle_that_loads(self):
        certificates = Certificates()
        with certificates.loaded_once(), certificates.loaded_once():
            context = ssl.create_default_context(cafile=os.environ["SSL_CERT_FILE"])
        self.assertEqual(context.cert_store_stats()["x509"], 1)
        self.assertNotIn("SSL_CERT_FILE", os.environ)


class ErrorTest(unittest.TestCase):
    def test_the_text_is_what_a_traceback_shows(self):
        wrapped, hidden = RuntimeError("failed: 429"), RuntimeError("outer")
        wrapped.__cause__ = OSError("429")
        hidden.__context__, hidden.__suppress_context__ = OSError("inner"), True
        looped = ValueError("again")
        looped.__context__ = looped
        for error, text in [
            (wrapped, "failed: 429"),
            (hidden, "outer"),
            (looped, "again"),
            (TimeoutError(), "TimeoutError"),
            (ExceptionGroup("many", [OSError("a1")]), "many (1 sub-exception): a1"),
        ]:
            self.assertEqual(error_text(error), text)


class AccountTest(unittest.TestCase):
    def test_whatever_a_provider_sent_takes_the_protocols_types(self):
        account = Account()
        account.model([{"text": "é"}], [Call(7, None, {"a": 1})])
        account.usage("12", float("inf"))
        call = {"id": "7", "name": "", "arguments": '{"a": 1}'}
        step = {"kind": "model", "text": '[{"text": "é"}]', "calls": [call]}
        usage = {"input": 12, "output": 0}
        self.assertEqual(
            account.take(), {"trace": [step], "usage": usage, "shown": [""]}
        )
        self.assertEqual(account.take(), {"shown": [""]})

    def test_no_counts_claim_no_usage(self):
        account = Account()
        account.usage(None, None)
        self.assertNotIn("usage", account.take())

    def test_a_discard_starts_another_stretch_of_shown_text(self):
        account = Account()
        account.show("It is")
        account.discard()
        for piece in ["It is", None, " 408."]:
            account.show(piece)
        self.assertEqual(account.take()["shown"], ["It is", "It is 408."])
        self.assertEqual(account.take()["shown"], [""])


class NetworkTest(unittest.TestCase):
    def test_a_thread_may_connect_while_the_loop_waits(self):
        class Connection:
            family = socket.AF_INET

            def fileno(self):
                return -1

        network, connections = Network(), [Connection() for _ in range(20_000)]
        network.allow("http://127.0.0.1:9")
        connect = network._guarded(lambda *_: None)
        thread = threading.Thread(
            target=lambda: [connect(one, ("127.0.0.1", 9)) for one in connections]
        )
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1e-6)
        thread.start()
        self.addCleanup(thread.join)
        with network.selector() as selector:
            while thread.is_alive():
                self.assertEqual(selector.select(1e-9), [])
