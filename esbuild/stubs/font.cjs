// next/font/google, which exports a function for every font, and next/font/local.
const font = () => ({ className: "", variable: "", style: {} });

module.exports = new Proxy({ __esModule: true, default: font }, { get: (own, name) => Reflect.get(own, name) ?? font });
