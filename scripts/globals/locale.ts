/** Numbers in English, which is as far as an engine without Intl goes. Its own method takes the locale for a radix. */
export const __numberFormat: unknown = Object.defineProperty(Number.prototype, "toLocaleString", {
  value(this: number, locale: string = "en-US", options: Intl.NumberFormatOptions = {}): string {
    const { minimumFractionDigits: least = 0, maximumFractionDigits: most = Math.max(least, 3), ...others } = options
    if (!/^en(-US|-GB)?$/i.test(locale) || Object.keys(others).length > 0) {
      throw new RangeError("scripts have no Intl: toLocaleString knows only en-US, minimumFractionDigits and maximumFractionDigits")
    }
    const [whole, fraction = ""] = this.toFixed(most).split(".")
    const shown = fraction.replace(/0+$/, "").padEnd(least, "0")
    return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (shown && `.${shown}`)
  },
})
