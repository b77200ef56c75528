a = range(8)
a[1:3] = 'xyz'; a[::4] = [None] * 3; del a[-1]; del a[::3]
print a, a[::-2], a + [1], range(5, 0, -2), list(xrange(2, 9, 3)), xrange(4)[-1], xrange(1, 4)
b = a
b += (1, 2); b *= 2; b.insert(-1, 'i'); b.remove(1); b.reverse()
print a is b, a, a.pop(), a.pop(0), a.index(2), a.count(2)
x, (y, [z]), w = 1, (2, 'c'), (4,)
x, y = y, x
print x, y, z, w, (), (1, 2) < (1, 2, 0), [1, [2]] == [1, [2]], [1] == (1,), (2,) > (1, 9)
words = ['bb', 'a', 'cc', 'd']
print sorted(words, key=len), sorted(words, key=len, reverse=True), sorted(words, lambda a, b: cmp(b, a))
print sorted([2, None, 'a', 1.5, (1,), [0]]), list(reversed(words)), list(enumerate('ab'))
print zip('abc', [1, 2]), zip(), map(None, [1], 'ab'), map(len, words), filter(None, (0, 1, 2))
print filter(str.isupper, 'aBcD'), reduce(lambda a, b: a * b, range(1, 6)), list(iter(words.pop, 'a'))
print [(i, j) for i in range(3) if i for j in range(i)], i, slice(1, None, 2).indices(5)
d = {1: 'int', (1, 'a'): 'tuple', frozenset([1, 2]): 'set'}
d[1.0] = 'float'
print d[True], d[1L, u'a'], d[frozenset([2, 1])], len(d), d.get(5), d.get(5, 0), d.has_key(1), 2 in d
d = dict([('a', 1)], b=2)
d.update({'c': 3}, d=4); d.setdefault('e', []).append(5); d['a'] += 10; del d['b']
print sorted(d.items()), d.pop('c'), d.pop('c', None), sorted(d), sorted(d.itervalues()), d == d.copy()
print dict.fromkeys('a'), {1: 2}.popitem(), {1: 2} < {1: 3}, {} < {1: 1}, {1: 2} != {1: 2}
s, t = set('abc'), frozenset('bcd')
print [sorted(r) for r in (s | t, s & t, s - t, s ^ t, s.union('z'))], type(t | s), s <= s, s < s, s == t
s.add('q'); s.discard('?'); s.remove('a'); s -= t
print s, set(), t.issuperset('b'), set('b') in set([frozenset('b')])
loop = [1]; loop.append(loop); table = {}; table[1] = table
print loop, table
for bad in ('[][0]', '{}[1]', '{[]: 1}', '[].pop()', '[1].index(2)', 'len(5)', 'min([])', 'a[::0]',
            '[d.pop(k) for k in d]', '[1 for p, q in [(1,)]]', '[1]["a"]', 'set().remove(1)'):
    try:
        print eval(bad)
    except Exception, error:
        print bad, error.__class__.__name__
