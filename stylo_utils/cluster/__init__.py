"""Who wrote which paragraph?"""
