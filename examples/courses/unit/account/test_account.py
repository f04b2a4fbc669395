import unittest

from account import Account


class AccountTest(unittest.TestCase):
    def setUp(self):
        self.account = Account(50)

    def test_a_deposit_is_added(self):
        self.account.deposit(20)
        self.assertEqual(self.account.balance, 70)

    def test_all_may_be_withdrawn(self):
        self.account.withdraw(50)
        self.assertEqual(self.account.balance, 0)

    def test_an_overdraft_is_refused(self):
        with self.assertRaises(ValueError):
            self.account.withdraw(51)
        self.assertEqual(self.account.balance, 50)

    def test_a_negative_deposit_is_refused(self):
        with self.assertRaises(ValueError):
            self.account.deposit(-1)
