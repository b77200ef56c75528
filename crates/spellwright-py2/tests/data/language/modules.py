from __future__ import division
import copy, cPickle, itertools as it, math, operator, pickle, string, traceback, types
print 7 / 2, 7 // 2, math.sqrt(2), math.floor(-1.5), math.ceil(1.2), math.log(8, 2), math.hypot(3, 4), math.pi
try: math.sqrt(-1)
except ValueError, e: print e
print string.digits, string.upper('a'), string.join(['a', 'b'], '+'), string.atoi('12'), string.capwords('a  bc')
print string.zfill(7, 3), 'abc'.translate(string.maketrans('a', 'x'), 'c'), type(1) is types.IntType
print sorted([(1, 'b'), (2, 'a')], key=operator.itemgetter(1)), reduce(operator.mul, [2, 3]), operator.not_(0)
print list(it.islice(it.count(5), 1, 7, 2)), list(it.chain('a', [1])), list(it.izip('ab', it.cycle([0])))
print list(it.imap(pow, [2, 3], it.repeat(2))), list(it.takewhile(bool, [1, 0, 1])), list(it.dropwhile(bool, [1, 0, 1]))
print [(k, list(g)) for k, g in it.groupby('aab')], map(list, it.tee(iter('ab'))), list(it.ifilterfalse(None, [0, 1]))
class Holder: pass
shared = [1]
holder = Holder(); holder.a = holder.b = shared; holder.me = holder
deep, shallow = copy.deepcopy(holder), copy.copy(holder)
print deep.a is deep.b, deep.a is shared, deep.me is deep, shallow.a is shared, shallow is holder
data = [None, True, -1, 10L ** 20, 1.5, 'a\n\'', u'\u20ac\\\n', (), (shared, shared), {'k': {}}]
for module in pickle, cPickle:
    back = module.loads(module.dumps(data))
    print back, back[8][0] is back[8][1]
print repr(pickle.dumps([1, {2: None}])), pickle.loads("(dp1\nS'a'\np2\n(lp3\nI1\nag2\nas.")
print traceback.format_exception_only(KeyError, KeyError('k')), __import__('math') is math
try: from no_such_module import anything
except ImportError, e: print e
