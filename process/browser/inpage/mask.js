/** @param {string} ref */
api.mask = ref => {
  const el = elementOf(ref)
  const mask = () => { if (el.type !== 'password') el.type = 'password' }
  mask()
  new MutationObserver(mask).observe(el, { attributeFilter: ['type'] })
}
