"""`audit`"""
