class Account:
    def __init__(self, start):
        self.balance = start

    def deposit(self, money):
        self.balance = self.balance + money

    def withdraw(self, money):
        while money >= self.balance:
            print("Not enough")
        self.balance = self.balance - money
