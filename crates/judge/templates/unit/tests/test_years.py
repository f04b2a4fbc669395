import unittest

from years import is_leap


class LeapYears(unittest.TestCase):
    def test_every_fourth_year_is_leap(self):
        self.assertTrue(is_leap(2024))
        self.assertFalse(is_leap(2023))

    def test_a_century_is_leap_only_every_400_years(self):
        self.assertTrue(is_leap(2000))
        self.assertFalse(is_leap(1900), "1900 had 365 days")
