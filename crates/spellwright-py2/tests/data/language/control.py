import sys
for i in range(4):
    if i == 0: continue
    elif i == 3: break
    print i,
else:
    print 'not reached'
while i: i -= 1
else: print 'ended'
def cleanup():
    for i in range(3):
        try:
            if i == 0: continue
            return i
        finally:
            print 'finally', i
def override():
    try: raise ValueError
    finally: return 'swallowed'
print cleanup(), override()
class Mine(KeyError):
    pass
class Plain:
    pass
def fail(*operands):
    if len(operands) == 1: raise operands[0]
    raise operands[0], operands[1]
for operands in [(Mine,), (Mine('k'),), (ValueError, 'v'), (ValueError, (1, 2)), (Plain,), (5,)]:
    try:
        fail(*operands)
    except (IndexError, LookupError), e:
        print 'lookup', e.args, str(e)
    except ValueError, e:
        print 'value', e, e[0]
    except:
        print sys.exc_info()[0].__name__
try:
    try: assert 1 > 2, 'why'
    except AssertionError: raise
except StandardError, e: print e
try: pass
except: print 'not reached'
else: print 'else'
class Sink:
    parts = []
    def write(self, text): self.parts.append(text)
print >>Sink(), 1, 'a'
saved, sys.stdout = sys.stdout, Sink()
print 'hidden'
sys.stdout = saved
print Sink.parts
if 1:
	if 0:
 		print 'a space before tabs adds nothing'
		print 'not reached'
        print 'eight spaces are one tab'
